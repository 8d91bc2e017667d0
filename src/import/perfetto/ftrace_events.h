#pragma once

#include <cstdint>

#include "import/atrace/atrace_text.h"
#include "import/perfetto/fields.h"
#include "import/perfetto/ftrace_bundle.h"

namespace frameowl::perfetto {

struct FtraceEvent {
  Nanos time = 0;
  std::uint32_t tid = 0;
  std::uint64_t flags = 0;
  // The number of the field that holds its body says which event this is.
  std::uint32_t id = 0;
  std::string_view body;
};

void add_kernel_event(const FtraceEvent& event, BundleInfo& bundle, EventBatch& batch);

// Adds any event that the model has a place for, and ignores the rest. atrace's text is most of them.
inline void add_ftrace_event(const FtraceEvent& event, BundleInfo& bundle, EventBatch& batch) {
  enum { kPrint = 3, kText = 2 };
  if (event.id != kPrint) return add_kernel_event(FtraceEvent(event), bundle, batch);
  std::string_view text;
  for_each_field(event.body, [&](const Field& field) { text = field.number == kText ? field.bytes : text; });
  atrace::add_text(event.time, event.tid, text, batch);
}

// The state that sched_switch's prev_state stands for. Kernels disagree about the high bits, but not in
// ways that matter here: without a low bit the thread was preempted, or is parked or idle.
constexpr std::uint8_t decode_state(std::uint64_t bits) {
  constexpr std::uint64_t kUninterruptible = 0x2;
  constexpr std::uint64_t kZombie = 0x20;
  // Alone it is "idle" from kernel 4.14 on. Before, it made an uninterruptible sleep killable.
  constexpr std::uint64_t kIdleOrKillable = 0x80;
  constexpr std::uint64_t kNoLoad = 0x400;
  if ((bits & kUninterruptible) != 0) {
    return (bits & kNoLoad) != 0 ? SchedEvent::leaves(ThreadState::kSleeping, true)
                                 : SchedEvent::leaves(ThreadState::kBlocked, (bits & kIdleOrKillable) != 0);
  }
  if ((bits & 0x30) != 0) return SchedEvent::leaves(ThreadState::kDead, (bits & kZombie) != 0);
  return (bits & 0xFF) != 0 || bits == 0x200
             ? SchedEvent::leaves(ThreadState::kSleeping, bits == kIdleOrKillable)
             : SchedEvent::leaves(ThreadState::kRunnable, bits != 0);
}

constexpr bool in_interrupt(std::uint64_t common_flags) { return (common_flags & 0x18) != 0; }

}  // namespace frameowl::perfetto
