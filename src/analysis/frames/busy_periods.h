#pragma once

#include <span>
#include <vector>

#include "analysis/frames/trace_view.h"

namespace frameowl {

// The stretches of `window` in which a thread that runs a message loop had something to do: it was in a
// finished slice or a binder call, or was not asleep. Sorted, and apart.
std::vector<Interval> busy_periods(const TraceView& view, ThreadId thread, Interval window);

// Their total.
Nanos busy_time(const TraceView& view, ThreadId thread, Interval window);

// Since when the thread had been busy without a break at the end of `window`; that end if it was idle.
Nanos busy_since(const TraceView& view, ThreadId thread, Interval window);

// The time that `work` spends in the slices of that role which start in it.
Nanos time_in_role(const TraceView& view, const Work& work, SliceRole role);

// Whether the process's thread that times the GPU was in a wait for it then that is long enough to matter.
bool is_gpu_busy(const TraceView& view, ProcessId process, Nanos time);

// How long that thread waited for the GPU in `window`; 0 without such a thread.
Nanos gpu_time(const TraceView& view, ProcessId process, Interval window);

}  // namespace frameowl
