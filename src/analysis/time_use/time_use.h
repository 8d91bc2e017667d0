#pragma once

#include <vector>

#include "analysis/frames/trace_view.h"
#include "analysis/result/time_use.h"

namespace frameowl {

// Sets each app's `time_use`, and what the phases of its start-ups were spent on.
void add_time_use(const TraceView& view, std::vector<App>& apps, Interval window, unsigned threads);

// Those that were first seen in the window, and ended before their process did.
std::vector<ThreadId> short_lived_threads(const Run& run, ProcessId process, Interval window);

inline bool is_wakeup(const StateChange& before, const StateChange& after) {
  return before.state == ThreadState::kSleeping &&
         (after.state == ThreadState::kRunnable || after.state == ThreadState::kRunning);
}

}  // namespace frameowl
