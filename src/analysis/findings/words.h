#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "base/units.h"

// Numbers as observations spell them.
namespace frameowl::findings {

// "8.4 ms", "312 ms", "2.5 s".
std::string duration_text(Nanos time);
// "640 KiB", "16.2 MiB".
std::string size_text(double bytes);
// "300 MHz".
std::string frequency_text(double khz);
// "1 frame", "2 frames".
std::string counted(std::size_t count, std::string_view noun);
// "a", "a and b", "a, b and c".
std::string listed(const std::vector<std::string>& items);
// Makes a first letter upper case.
std::string sentence(std::string text);

}  // namespace frameowl::findings
