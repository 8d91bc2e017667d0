#pragma once

#include "analysis/frames/trace_view.h"

namespace frameowl {

// The thread whose wake-up of `thread` this change of it is, or kNone. A message loop such as Flutter's is
// woken through a timer that fires at once, on the CPU of the thread that set it. So where a thread's
// wake-ups by interrupts nearly always land on one other thread of its process, that is their waker.
ThreadId true_waker(const TraceView& view, ThreadId thread, const StateChange* change);

}  // namespace frameowl
