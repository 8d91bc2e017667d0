#include "capture_config/tokens.h"

#include <fmt/core.h>

#include <algorithm>

namespace frameowl::config {

bool is_listed(std::string_view word, std::string_view list) {
  const Words listed = words_of(list);
  return std::find(listed.begin(), listed.end(), word) != listed.end();
}

std::string shown(std::string_view text) {
  constexpr std::size_t kLongest = 80;
  std::string result = "\"";
  for (const char c : text.substr(0, kLongest)) {
    result += is_printable(c) ? std::string(1, c) : fmt::format("\\x{:02x}", static_cast<unsigned char>(c));
  }
  return result + (text.size() > kLongest ? "...\"" : "\"");
}

std::string string_literal(std::string_view text) {
  std::string result = "\"";
  for (const char c : text) {
    if (c == '"' || c == '\\') result += '\\';
    result += c == '\n' ? "\\n" : std::string(1, c);
  }
  return result + '"';
}

}  // namespace frameowl::config
