#pragma once

#include <cstdint>

#include "model/counter.h"
#include "model/thread.h"

// Events as readers find them: in any order, with the kernel's tids, and not yet paired.
namespace frameowl {

// Linux hands out tids below 2^22.
constexpr std::uint32_t kUnknownTid = (1U << 24) - 1;
constexpr std::uint32_t kMaxCpus = 1U << 10;

// The two kinds below exist by the million, so each is 16 bytes, in the order that RunLog wants.
struct SchedEvent {
  // kWaking is the start of a wake-up and kWakeup its end, which old kernels have alone.
  // kGap says that the CPU lost events before this time.
  // kBlockedReason holds a BlockedReason: its function in `other`, and io_wait in `detail`.
  enum Kind : std::uint8_t { kSwitch, kWaking, kWakeup, kGap, kBlockedReason };
  // A new thread is runnable from its creation, whichever kind of wake-up the trace has.
  enum WakeDetail : std::uint8_t { kByThread, kByInterrupt, kByCreation };

  Nanos time;
  // The thread that stops, or wakes it; kUnknownTid for "whichever was on this CPU".
  std::uint64_t other : 24;
  std::uint64_t cpu : 10;
  // The thread that starts to run, or is woken.
  std::uint64_t tid : 24;
  std::uint64_t kind : 3;
  // A switch: the ThreadState of the thread that stops. A wake-up: its WakeDetail.
  std::uint64_t detail : 3;
};

struct MarkEvent {
  enum Kind : std::uint8_t { kBegin, kEnd, kInstant };

  Nanos time;
  std::uint32_t tid;
  std::uint32_t name : 30;
  std::uint32_t kind : 2;
};

struct CounterEvent {
  Nanos time;
  double value;
  CounterKind kind;
  std::int32_t owner = 0;
  StringId name = 0;
};

// An end pairs with the open begin that has its pid, track and cookie.
struct AsyncEvent {
  Nanos time;
  MarkEvent::Kind kind;
  std::int32_t pid;
  StringId track;
  StringId name;
  std::int64_t cookie;
};

struct BinderEvent {
  enum Kind : std::uint8_t { kCall, kReply, kReceived };

  Nanos time;
  Kind kind;
  std::uint32_t tid;
  std::int32_t transaction;
};

struct BlockedReason {
  Nanos time;
  std::uint32_t tid;
  bool io_wait;
  StringId function = 0;
};

struct TaskEvent {
  enum Kind : std::uint8_t { kNewThread, kNewProcess, kFreed, kKilled };

  Nanos time;
  Kind kind;
  std::int64_t tid;
  std::int64_t creator = 0;
};

// The time of a fact that has none: it is about the last holder of its tid.
constexpr Nanos kUndated = kMaxTime;

struct ThreadFact {
  Nanos time;
  std::int64_t tid;
  // 0 and empty say nothing.
  std::int64_t pid = 0;
  StringId name = 0;
  // A pid that a thread wrote about itself yields to one from the kernel.
  bool self_reported = false;

  bool says_same_as(const ThreadFact& other) const {
    return tid == other.tid && name == other.name && pid == other.pid && self_reported == other.self_reported;
  }
};

// First seen at `fact.time`. The last time matters too: the tid may have a new name or owner by then.
struct RepeatedFact {
  ThreadFact fact;
  Nanos last_seen;
};

struct ProcessFact {
  Nanos time;
  std::int64_t pid;
  StringId name = 0;
  std::optional<std::int64_t> uid;
};

}  // namespace frameowl
