#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace frameowl {

// Without the bytes that are not UTF-8, and the three characters that XML cannot hold even escaped. The
// kernel cuts names in the middle of a character.
std::string valid_utf8(std::string_view text);

std::size_t character_count(std::string_view text);

// Valid, and with `replacement` for each control character: a name from a file or a phone must not steer a
// terminal.
std::string printable(std::string_view text, char replacement = '?');

}  // namespace frameowl
