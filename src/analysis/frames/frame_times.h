#pragma once

#include <span>
#include <vector>

#include "analysis/frames/trace_view.h"
#include "base/formulas/pacing.h"

namespace frameowl {

struct FrameStep {
  Frame* frame;
  // From the showing of the frame before to that of this one.
  Interval shown;
  bool after_pause;
};

// Sets the frame time of each step that is no pause, and returns those times in segments. Each list is one
// layer's.
std::vector<Segment> time_steps(std::span<const std::vector<FrameStep>> layers);

// Sets each frame's time since the one before it on its layer, and returns those times in segments.
// A segment ends where nothing was due to be drawn, or data is missing. `frames` is sorted by start.
std::vector<Segment> measure_frame_times(const TraceView& view, std::span<Frame> frames);

}  // namespace frameowl
