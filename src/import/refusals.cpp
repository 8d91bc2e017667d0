#include <algorithm>

#include "base/text.h"
#include "catalog/entry.h"
#include "catalog/formats.h"
#include "import/formats.h"

namespace frameowl {
namespace {

const catalog::Table& refused_kinds() {
  static const catalog::Table table("refused-files");
  return table;
}

bool is_marked_by(const catalog::Entry& kind, std::string_view text) {
  return std::ranges::any_of(split(kind.text("has"), "|"),
                             [&](std::string_view mark) { return contains(text, mark); });
}

// Many a signature begins with a byte that is no character.
bool starts_as(const catalog::Entry& kind, std::string_view head) {
  return std::ranges::any_of(split(kind.text("starts"), "|"), [&](std::string_view mark) {
    return head.starts_with(mark) ||
           (!head.empty() && static_cast<unsigned char>(head[0]) > '~' && head.substr(1).starts_with(mark));
  });
}

}  // namespace

Error refusal_of_unknown(std::string_view head) {
  const bool is_text = !contains(head, {"\0", 1});
  for (const catalog::Entry& kind : refused_kinds().all()) {
    if (starts_as(kind, head) || (is_text && is_marked_by(kind, head)))
      return {Error::Kind::kInput, kind.words("says", kind.text("name")), kind.words("next")};
  }
  std::vector<Message> titles;
  for (const catalog::Entry& format : catalog::formats().all()) titles.push_back(format.words("title"));
  return {Error::Kind::kInput, say("is not a trace, a dump or a recording that Frameowl reads"),
          say("Give one of these, which may be gzipped or zipped: {}.", say_joined(titles))};
}

std::vector<std::string> other_dumps_in(std::string_view text) {
  std::vector<std::string> names;
  for (const catalog::Entry& kind : refused_kinds().all()) {
    if (kind.flag("noted") && is_marked_by(kind, text)) names.emplace_back(kind.text("name"));
  }
  return names;
}

bool was_copied_as_text(std::string_view head) {
  constexpr std::size_t kLeastLineEnds = 3;
  constexpr std::size_t kLeastControls = 8;
  std::size_t line_ends = 0;
  std::size_t controls = 0;
  unsigned char before = 0;
  for (const unsigned char byte : head) {
    if (byte == '\n' && before != '\r') return false;
    line_ends += byte == '\n' ? 1 : 0;
    // NUL pads an archive of text, and ESC colours a terminal's.
    controls += byte > 0 && byte < 0x1B && (byte < '\t' || byte > '\r') ? 1 : 0;
    before = byte;
  }
  return line_ends >= kLeastLineEnds && controls >= kLeastControls;
}

Error refusal_of_text_copy() {
  return {
      Error::Kind::kInput,
      say("is a binary file that was copied in text mode, which changed the bytes that look like line ends"),
      say("Fetch it again with adb pull. adb shell cat, PowerShell's >, FTP's ASCII mode and Git's "
          "autocrlf all spoil it.")};
}

}  // namespace frameowl
