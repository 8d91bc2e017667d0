#include "import/symbols/mach_o.h"

#include <algorithm>
#include <optional>

#include "import/bytes.h"
#include "import/symbols/stack_table.h"

namespace frameowl {
namespace {

constexpr std::uint64_t kMaxLoadCommandBytes = std::uint64_t{1} << 20;
constexpr std::uint64_t kMaxArchitectures = 16;

// The list of a universal file's architectures is big-endian, whatever they are.
std::uint64_t big_endian(std::string_view bytes, std::size_t at, std::size_t size) {
  std::uint64_t value = 0;
  for (std::size_t index = 0; index < size; ++index) value = value << 8 | little_endian(bytes, at + index, 1);
  return value;
}

std::string architecture_of(std::string_view header) {
  constexpr std::uint64_t kArm64 = 0x0100000C;
  constexpr std::uint64_t kArm64e = 2;
  if (little_endian(header, 4, 4) != kArm64) return "x86_64";
  return little_endian(header, 8, 3) == kArm64e ? "arm64e" : "arm64";
}

void read_segment(std::string_view command, MachOFacts& facts) {
  constexpr std::size_t kFirstSection = 72;
  constexpr std::size_t kSectionBytes = 80;
  const auto name_at = [&](std::size_t at) {
    const std::string_view name = command.substr(at, 16);
    return name.substr(0, name.find('\0'));
  };
  if (name_at(8) == "__TEXT") facts.text_address = little_endian(command, 24, 8);
  for (std::size_t at = kFirstSection; at + kSectionBytes <= command.size(); at += kSectionBytes)
    facts.has_lines |= name_at(at) == "__debug_line";
}

std::optional<MachOFacts> read_image(const ReadAt& read, std::uint64_t offset) {
  enum : std::uint64_t {
    kMagic = 0xFEEDFACF,
    kHeaderBytes = 32,
    kDynamicSymbols = 0xB,
    kSymbols = 2,
    kSegment = 0x19,
    kUuid = 0x1B
  };
  const std::string header = read(offset, kHeaderBytes);
  if (header.size() < kHeaderBytes || little_endian(header, 0, 4) != kMagic) return std::nullopt;
  const std::string all =
      read(offset + kHeaderBytes, std::min(little_endian(header, 20, 4), kMaxLoadCommandBytes));
  MachOFacts facts = {.architecture = architecture_of(header)};
  for (std::string_view rest = all; little_endian(rest, 4, 4) >= 8;) {
    const std::optional<std::string_view> command = take_bytes(rest, little_endian(rest, 4, 4));
    if (!command) break;
    const std::uint64_t kind = little_endian(*command, 0, 4);
    if (kind == kUuid && command->size() == 24) facts.uuid = to_hex(command->substr(8));
    if (kind == kSegment) read_segment(*command, facts);
    if (kind == kSymbols) facts.has_symbols = little_endian(*command, 12, 4) > 0;
    // This follows the table of all symbols. A stripped file keeps those that it imports and exports, and one
    // local.
    if (kind == kDynamicSymbols) facts.has_symbols = little_endian(*command, 12, 4) > 1;
  }
  return facts.uuid.empty() ? std::nullopt : std::optional(facts);
}

}  // namespace

std::vector<MachOFacts> read_mach_o_facts(const ReadAt& read) {
  enum : std::uint64_t { kUniversal = 0xCAFEBABE, kWideUniversal = 0xCAFEBABF };
  const std::string head = read(0, 8 + 32 * kMaxArchitectures);
  const std::uint64_t magic = big_endian(head, 0, 4);
  std::vector<std::uint64_t> offsets;
  if (magic != kUniversal && magic != kWideUniversal) {
    offsets.push_back(0);
  } else if (const std::uint64_t count = big_endian(head, 4, 4); count <= kMaxArchitectures) {
    const bool is_wide = magic == kWideUniversal;
    offsets.reserve(count);
    for (std::size_t index = 0; index < count; ++index)
      offsets.push_back(big_endian(head, 8 + index * (is_wide ? 32 : 20) + 8, is_wide ? 8 : 4));
  }
  std::vector<MachOFacts> images;
  for (const std::uint64_t offset : offsets) {
    if (std::optional<MachOFacts> facts = read_image(read, offset)) images.push_back(std::move(*facts));
  }
  return images;
}

}  // namespace frameowl
