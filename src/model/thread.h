#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <vector>

#include "base/units.h"
#include "model/string_pool.h"
#include "os/column.h"

namespace frameowl {

// Indices into Run::threads and Run::processes. Unlike tids and pids they are never reused.
using ThreadId = std::uint32_t;
using ProcessId = std::uint32_t;
// An index into one thread's slices.
using SliceId = std::uint32_t;
constexpr std::uint32_t kNone = std::numeric_limits<std::uint32_t>::max();

// The end of what had not ended when the trace did.
constexpr Nanos kUnfinished = std::numeric_limits<Nanos>::max();

struct Slice {
  Nanos start = 0;
  Nanos end = kUnfinished;
  StringId name = 0;
  SliceId parent = kNone;

  bool finished() const { return end != kUnfinished; }
  Interval interval() const { return {start, end}; }
};

// kBlocked is uninterruptible sleep.
enum class ThreadState : std::uint8_t { kUnknown, kRunning, kRunnable, kSleeping, kBlocked, kDead };

// A thread is in `state` from `start` until its next change.
struct StateChange {
  // kVariant: the kernel's letters were R+, I, DK or Z, rather than R, S, D or X.
  enum Flag : std::uint8_t { kPreempted = 1, kWokenByInterrupt = 2, kIoWait = 4, kVariant = 8 };

  Nanos start = 0;
  // kRunnable: the ThreadId that woke it. kBlocked: the StringId of the kernel function. Else kNone.
  std::uint32_t detail = kNone;
  // kRunning: where. Otherwise the CPU on which the change was recorded.
  std::uint16_t cpu = 0;
  ThreadState state = ThreadState::kUnknown;
  std::uint8_t flags = 0;
};

// A two-way binder call, seen from the caller.
struct BinderCall {
  Interval waited;
  ThreadId server = kNone;
};

struct Thread {
  std::int64_t tid = 0;
  ProcessId process = kNone;
  StringId name = 0;
  // All four are sorted by start; a slice comes before its children.
  Column<Slice> slices;
  Column<StateChange> states;
  std::vector<BinderCall> binder_calls;
  // From each two-way call that it received to its reply.
  std::vector<Interval> binder_replies;

  // The deepest slice that contains `time`, finished or not, or kNone.
  SliceId slice_at(Nanos time) const;
  // The first slice that starts at or after `time`; slices.size() if there is none.
  SliceId first_slice_from(Nanos time) const;
  // The slices inside `slice`, at any depth.
  std::span<const Slice> descendants(SliceId slice) const;
  // The change in force at `time` and all later ones; all of them if `time` is before the first.
  std::span<const StateChange> states_from(Nanos time) const;
};

struct Process {
  std::int64_t pid = 0;
  // From the command line; empty if the trace does not have it.
  StringId name = 0;
  std::optional<std::int64_t> uid;
  ThreadId main_thread = kNone;
  std::vector<ThreadId> threads;
};

}  // namespace frameowl
