#pragma once

#include "analysis/result/health.h"
#include "model/run.h"

namespace frameowl {

// Judges the time in which the screen was watched, and which no frame time of the window accounts for: it
// was a rest, or may have been a freeze.
void check_stillness(const Run& run, Interval window, Health& health);

}  // namespace frameowl
