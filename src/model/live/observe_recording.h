#pragma once

#include <span>

#include "model/run.h"

namespace frameowl {

// Fills Run::observed from what a recording's ticks published. `watch` is a series of its frames, or null.
void observe_recording(Run& run, const Series* watch, std::span<const Interval> damaged);

}  // namespace frameowl
