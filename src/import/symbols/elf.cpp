#include "import/symbols/elf.h"

#include "base/text.h"
#include "import/bytes.h"
#include "import/symbols/stack_table.h"

namespace frameowl {
namespace {

// Far more than the list of sections, their names or a build id's note take.
constexpr std::uint64_t kMaxElfPart = std::uint64_t{1} << 20;
constexpr std::size_t kMaxNoteSections = 16;

std::string build_id_in(std::string_view notes) {
  constexpr std::uint64_t kBuildIdNote = 3;
  const auto padded = [](std::uint64_t size) { return (size + 3) / 4 * 4; };
  while (const auto header = take_bytes(notes, 12)) {
    const std::uint64_t size = little_endian(*header, 4, 4);
    const auto owner = take_bytes(notes, padded(little_endian(*header, 0, 4)));
    const auto content = take_bytes(notes, padded(size));
    if (!owner || !content) break;
    if (little_endian(*header, 8, 4) == kBuildIdNote && owner->starts_with("GNU"))
      return to_hex(content->substr(0, size));
  }
  return "";
}

}  // namespace

std::string part_of(std::istream& file, std::uint64_t offset, std::uint64_t size) {
  if (offset > INT64_MAX) return "";
  std::string bytes(std::min(size, kMaxElfPart), '\0');
  file.clear();
  file.seekg(static_cast<std::streamoff>(offset)).read(bytes.data(), std::ssize(bytes));
  bytes.resize(file.gcount());
  return bytes;
}

std::optional<ElfFacts> read_elf_facts(std::istream& file) {
  enum { kSymbolTable = 2, kNotes = 7 };
  const std::string header = part_of(file, 0, 64);
  if (header.size() < 64 || !header.starts_with("\177ELF") || header[5] != 1) return std::nullopt;
  // Addresses, offsets and sizes have this many bytes, which moves all that follows them.
  const std::size_t word = header[4] == 2 ? 8 : 4;
  const std::uint64_t entry_size = little_endian(header, 34 + 3 * word, 2);
  const std::string sections = part_of(file, little_endian(header, 24 + 2 * word, word),
                                       entry_size * little_endian(header, 36 + 3 * word, 2));
  const auto content_at = [&](std::size_t entry) {
    return part_of(file, little_endian(sections, entry + 8 + 2 * word, word),
                   little_endian(sections, entry + 8 + 3 * word, word));
  };
  ElfFacts facts;
  facts.has_lines = contains(content_at(entry_size * little_endian(header, 38 + 3 * word, 2)), "debug_line");
  std::size_t note_sections = 0;
  for (std::size_t entry = 0; entry < sections.size(); entry += entry_size) {
    const std::uint64_t type = little_endian(sections, entry + 4, 4);
    facts.has_symbols |= type == kSymbolTable;
    if (type == kNotes && facts.build_id.empty() && ++note_sections <= kMaxNoteSections)
      facts.build_id = build_id_in(content_at(entry));
  }
  return facts;
}

}  // namespace frameowl
