#pragma once

#include <vector>

#include "analysis/result/health.h"
#include "model/run.h"

namespace frameowl {

// What the app did while it was followed live: it crashed, never ran, or left the front.
void add_live_problems(const Run& run, Interval window, Health& health);

// From each mark "background" to the next "foreground", as far as they lie in the window.
std::vector<Interval> background_times(const Run& run, Interval window);

}  // namespace frameowl
