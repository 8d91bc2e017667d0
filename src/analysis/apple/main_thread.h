#pragma once

#include "analysis/frames/trace_view.h"

namespace frameowl::apple {

// When an app's main thread had something to do, whether it ran or waited for it.
class MainThread {
 public:
  MainThread(const TraceView& view, ProcessId process);

  const ThreadId id;

  // Whether the run tells a pause between two pieces of work from a wait within one. Samples alone do not.
  bool shows_idling() const { return shows_idling_; }
  // Each is one turn of its run loop, as far as the run tells. In order of time.
  std::span<const Interval> turns() const { return busy_.parts(); }
  // The turn that has most time in `window`, cut to it. Empty if it was idle.
  Interval longest_turn_in(Interval window) const;

 private:
  IntervalSet busy_;
  bool shows_idling_ = false;
};

}  // namespace frameowl::apple
