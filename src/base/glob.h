#pragma once

#include <string_view>

namespace frameowl {

// Whether all of `text` fits a shell's pattern: * for any bytes, ? for one, [a-z] and [!a-z] for one of a
// set, and \ before one that stands for itself.
bool matches_glob(std::string_view pattern, std::string_view text);

}  // namespace frameowl
