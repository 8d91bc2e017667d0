#include "import/dumpsys/text.h"

namespace frameowl::dumpsys {

std::vector<std::string_view> trimmed_lines(std::string_view text) {
  std::vector<std::string_view> lines;
  while (!text.empty()) lines.push_back(trim_front(take_line(text)));
  return lines;
}

std::optional<std::string_view> after_label(std::string_view text, std::string_view label) {
  while (!text.empty()) {
    std::string_view line = trim_front(take_line(text));
    if (take_prefix(line, label)) return trim_front(line);
  }
  return std::nullopt;
}

std::optional<std::int64_t> first_count(std::optional<std::string_view> text) {
  if (!text) return std::nullopt;
  std::string_view line = trim_front(take_line(*text));
  const auto count = to_number<std::int64_t>(take_word(line));
  return count && *count >= 0 && *count <= std::int64_t{1} << 53 ? count : std::nullopt;
}

}  // namespace frameowl::dumpsys
