#pragma once

#include <span>
#include <vector>

#include "analysis/frames/trace_view.h"

namespace frameowl {

// People start to notice a delay at about this length.
constexpr Nanos kShortestStall = 100 * kMillisecond;

// Where a process's main thread, or one that runs its JavaScript or Dart, was busy for that long without a
// break, other than with a frame that missed its deadline. `frames` are the app's, sorted by start.
std::vector<Work> find_stalls(const TraceView& view, ProcessId process, std::span<const Frame> frames,
                              Interval window);

}  // namespace frameowl
