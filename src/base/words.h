#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/unit_text.h"

// Numbers and lists, as sentences for people spell them.
namespace frameowl {

// "1 frame", "2 frames".
std::string counted(double count, std::string_view noun);
// "a", "a and b", "a, b and c".
std::string listed(const std::vector<std::string>& items);
// The parts that are not empty.
std::string joined(std::vector<std::string> parts, std::string_view separator = ", ");
// Makes a first letter upper case.
std::string sentence(std::string text);

}  // namespace frameowl
