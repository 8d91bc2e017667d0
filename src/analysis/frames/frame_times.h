#pragma once

#include <span>
#include <vector>

#include "analysis/frames/trace_view.h"
#include "stats/pacing.h"

namespace frameowl {

// Sets each frame's time since the one before it on its layer, and returns those times in segments.
// A segment ends where nothing was due to be drawn, or data is missing. `frames` is sorted by start.
std::vector<Segment> measure_frame_times(const TraceView& view, std::span<Frame> frames);

}  // namespace frameowl
