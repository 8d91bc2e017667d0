#pragma once

#include <algorithm>
#include <string_view>
#include <vector>

namespace frameowl::devices::android {

// The pieces of `text` between any of the `separators`, without the empty ones.
inline std::vector<std::string_view> split(std::string_view text, std::string_view separators) {
  std::vector<std::string_view> pieces;
  while (!text.empty()) {
    const std::size_t end = std::min(text.find_first_of(separators), text.size());
    if (end > 0) pieces.push_back(text.substr(0, end));
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  return pieces;
}

inline std::vector<std::string_view> lines_of(std::string_view text) { return split(text, "\r\n"); }
inline std::vector<std::string_view> words_of(std::string_view text) { return split(text, " \t\r\n"); }

}  // namespace frameowl::devices::android
