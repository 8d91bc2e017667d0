#pragma once

#include <vector>

#include "analysis/causes/path_walker.h"

namespace frameowl {

// What had to happen, one step after the other, for a frame to be shown or a stall to end.
struct CriticalPath {
  Pipeline pipeline;
  std::vector<Work> legs;
  // From the end of RenderThread's work to the end of the GPU's.
  Interval gpu;
  // The part of the frame for which the trace has no thread.
  Interval unseen;
  // From when SurfaceFlinger meant to show the frame to when it did.
  Interval compositor;
  std::uint32_t display_frame = kNone;
  // Where the finished frame was not taken, with no sign of why.
  Interval passed_over;
};

// The earliest of when the frame was due, its own start, and that of its doFrame.
Nanos start_of_path(const Frame& frame);

CriticalPath path_of_frame(const TraceView& view, const Frame& frame);
CriticalPath path_of_stall(const TraceView& view, const Work& stall);

// Accounts for the whole path.
PathWalker walk_path(const TraceView& view, const CriticalPath& path, std::span<const Work> explained = {});

}  // namespace frameowl
