#pragma once

#include <string>

#include "base/units.h"

// A quantity with its unit, which is the same in every language.
namespace frameowl {

// "8.4 ms", "312 ms", "2.5 s".
std::string duration_text(Nanos time);
// "640 KiB", "16.2 MiB".
std::string size_text(double bytes);
// "300 MHz".
std::string frequency_text(double khz);

}  // namespace frameowl
