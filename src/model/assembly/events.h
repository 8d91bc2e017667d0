#pragma once

#include <cstdint>

#include "model/counter.h"
#include "model/thread.h"

// Events as readers find them: in any order, with the kernel's tids, and not yet paired.
namespace frameowl {

// Linux hands out tids below 2^22.
constexpr std::uint32_t kUnknownTid = (1U << 23) - 1;
constexpr std::uint32_t kMaxCpus = 1U << 10;

// The two kinds below exist by the million, so each is 16 bytes, in the order that EventLog wants. They pack
// their fields by hand, since GCC writes bit-fields one at a time and waits for each.
class SchedEvent {
 public:
  // kWaking is the start of a wake-up and kWakeup its end, which old kernels have alone.
  // kGap says that the CPU lost events before this time.
  // kBlockedReason holds a BlockedReason: its function in `other`, and io_wait in `detail`.
  enum Kind : std::uint8_t { kSwitch, kWaking, kWakeup, kGap, kBlockedReason };
  // A new thread is runnable from its creation, whichever kind of wake-up the trace has.
  enum WakeDetail : std::uint8_t { kByThread, kByInterrupt, kByCreation };

  // The detail of a switch. `is_variant` is StateChange::kVariant.
  static constexpr std::uint8_t leaves(ThreadState state, bool is_variant) {
    return static_cast<std::uint8_t>(state) | (is_variant ? StateChange::kVariant : 0);
  }

  SchedEvent() = default;
  SchedEvent(Kind kind, Nanos when, std::uint64_t cpu, std::uint64_t tid, std::uint64_t other,
             std::uint64_t detail)
      : time(when),
        bits_(other | cpu << kCpuAt | tid << kTidAt | std::uint64_t{kind} << kKindAt | detail << kDetailAt) {}

  // The thread that stops, or wakes it; kUnknownTid for "whichever was on this CPU".
  std::uint32_t other() const { return bits_ & kUnknownTid; }
  std::uint16_t cpu() const { return bits_ >> kCpuAt & (kMaxCpus - 1); }
  // The thread that starts to run, or is woken.
  std::uint32_t tid() const { return bits_ >> kTidAt & kUnknownTid; }
  Kind kind() const { return static_cast<Kind>(bits_ >> kKindAt & 7); }
  // A switch: how the thread that stops leaves(). A wake-up: its WakeDetail.
  std::uint8_t detail() const { return bits_ >> kDetailAt; }

  Nanos time;

 private:
  enum { kCpuAt = 23, kTidAt = 33, kKindAt = 56, kDetailAt = 59 };

  std::uint64_t bits_;
};

class MarkEvent {
 public:
  enum Kind : std::uint8_t { kBegin, kEnd, kInstant };

  MarkEvent() = default;
  MarkEvent(Kind kind, Nanos when, std::uint32_t thread, StringId name)
      : time(when), tid(thread), bits_(name << 2 | kind) {}

  Kind kind() const { return static_cast<Kind>(bits_ & 3); }
  StringId name() const { return bits_ >> 2; }
  void set_name(StringId name) { bits_ = name << 2 | kind(); }

  Nanos time;
  std::uint32_t tid;

 private:
  std::uint32_t bits_;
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
