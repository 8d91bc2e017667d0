#pragma once

#include <string>

#include "base/units.h"

namespace frameowl::sim {

// A simulated phone's screen at that time.
std::string screenshot_png(Nanos time);

}  // namespace frameowl::sim
