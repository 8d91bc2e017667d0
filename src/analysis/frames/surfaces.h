#pragma once

#include <optional>
#include <span>
#include <vector>

#include "analysis/frames/trace_view.h"

namespace frameowl {

// A buffer that a thread handed to the compositor.
struct Swap {
  ThreadId thread = kNone;
  SliceId slice = kNone;
  Interval span;
  // 0 where the trace does not name it.
  StringId layer = 0;
  // From when SurfaceFlinger took the buffer before it on that layer to when it took this one.
  std::optional<Interval> latches;
};

// The swaps of these threads of one process, by the surface that they were for, each list in order. One
// thread may draw several surfaces, and several threads one.
std::vector<std::vector<Swap>> swaps_by_surface(const TraceView& view, std::span<const ThreadId> threads);

}  // namespace frameowl
