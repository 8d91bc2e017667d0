#pragma once

#include <cstdint>

#include "analysis/result/cause.h"
#include "model/thread.h"

namespace frameowl {

// How a span's cause was told, where that changes what is said about it.
enum class Basis : std::uint8_t {
  kPlain,
  kNamedSlice,   // the slice's name gives the cause
  kSlicesAlone,  // no scheduling data: the time may include waits
  kTimer,        // woken by an interrupt
  kCap,          // the app waited on purpose, to keep its frame cap
  kNoWaker,      // the trace does not say what woke it
  kKernel,       // in uninterruptible sleep
  kWorker,       // another thread of the app was working for it
  kSuspended,    // the runtime had stopped it
  kPreempted,
  kLateVsync,
  kPassedOver,
  kLostEvents,
};

// A stretch of a critical path with one cause.
struct PathSpan {
  Interval time;
  // The part of that time which counts: less where two causes share it, or a typical frame has it too.
  Nanos weight = 0;
  Cause cause = Cause::kUnknown;
  UiPhase phase = UiPhase::kOther;
  Basis basis = Basis::kPlain;
  std::uint16_t cpu = 0;
  // Where the time went; kNone if that is no thread, or in no slice.
  ThreadId thread = kNone;
  SliceId slice = kNone;
  // The thread that it waited for, or that had its CPU.
  ThreadId other = kNone;
  // Where the frame's own thread waited, if this is the time of a thread that it waited for.
  ThreadId waiter = kNone;
  SliceId waiter_slice = kNone;
  // For Basis::kKernel, if known.
  StringId kernel_function = 0;
};

}  // namespace frameowl
