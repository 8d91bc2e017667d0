#include "model/assembly/scheduling.h"

#include <algorithm>

namespace frameowl {
namespace {

// A switch puts one thread in the state that the kernel names and makes the other run. A wake-up makes a
// waiting thread runnable. Where events were lost, the thread that was running is in an unknown state
// from the start of that run, since nothing says when it stopped.
class Scheduler {
 public:
  Scheduler(SchedulingRules rules, const ThreadTable& table, Run& trace)
      : rules_(rules),
        table_(table),
        cursor_(table),
        trace_(trace),
        on_cpu_(trace.cpus.size(), kUnknownTid),
        latest_(trace.threads.size(), ThreadState::kUnknown) {}

  void operator()(const SchedEvent& event) {
    if (event.kind() == SchedEvent::kSwitch) {
      on_switch(event);
    } else if (event.kind() == SchedEvent::kGap) {
      forget_run(event);
    } else if (event.kind() == SchedEvent::kBlockedReason) {
      on_blocked_reason(event);
    } else if ((event.kind() == rules_.wake_kind || event.detail() == SchedEvent::kByCreation) &&
               event.time >= rules_.complete_from) {
      on_wake(event);
    }
  }

 private:
  ThreadId thread_in(std::uint32_t slot, Nanos time) {
    return slot == kUnknownTid ? kNone : cursor_.thread_in(slot, time);
  }

  void change(ThreadId thread, const StateChange& next) {
    Column<StateChange>& states = trace_.threads[thread].states;
    // Not before: columns lie in the order of first use, so their pages are touched in turn.
    if (states.capacity() == 0) states.reserve(table_.sizes_of(thread).states);
    __builtin_prefetch(&(states.emplace_back() = next) + 6, 1);
    latest_[thread] = next.state;
  }

  void forget_state(ThreadId thread) {
    trace_.threads[thread].states.back().state = latest_[thread] = ThreadState::kUnknown;
  }

  void forget_run(const SchedEvent& event) {
    const ThreadId id = thread_in(std::exchange(on_cpu_[event.cpu()], kUnknownTid), event.time);
    if (id != kNone && latest_[id] == ThreadState::kRunning &&
        trace_.threads[id].states.back().cpu == event.cpu())
      forget_state(id);
  }

  void on_switch(const SchedEvent& event) {
    if (event.other() != kUnknownTid && event.other() != on_cpu_[event.cpu()]) {
      forget_run(event);
      on_cpu_[event.cpu()] = event.other();
    }
    const std::uint32_t previous_slot = std::exchange(on_cpu_[event.cpu()], event.tid());
    if (event.time < rules_.complete_from) return;

    const std::uint16_t cpu = event.cpu();
    if (const ThreadId previous = thread_in(previous_slot, event.time); previous != kNone) {
      if (latest_[previous] != ThreadState::kRunning && latest_[previous] != ThreadState::kUnknown)
        forget_state(previous);
      const auto state = static_cast<ThreadState>(event.detail() & ~StateChange::kVariant);
      const std::uint8_t flags = (state == ThreadState::kRunnable ? StateChange::kPreempted : 0) |
                                 (event.detail() & StateChange::kVariant);
      change(previous, {event.time, kNone, cpu, state, flags});
    }
    const ThreadId next = thread_in(event.tid(), event.time);
    if (next != kNone) change(next, {event.time, kNone, cpu, ThreadState::kRunning});
    trace_.cpus[cpu].runs.emplace_back() = {event.time, next};
  }

  void on_wake(const SchedEvent& event) {
    const ThreadId woken = thread_in(event.tid(), event.time);
    if (woken == kNone || latest_[woken] == ThreadState::kRunning || latest_[woken] == ThreadState::kRunnable)
      return;
    const std::uint32_t waker = event.other() != kUnknownTid ? event.other() : on_cpu_[event.cpu()];
    const bool by_interrupt = event.detail() == SchedEvent::kByInterrupt || waker == ThreadTable::kIdleSlot;
    change(woken, {event.time, by_interrupt ? kNone : thread_in(waker, event.time), event.cpu(),
                   ThreadState::kRunnable,
                   static_cast<std::uint8_t>(by_interrupt ? StateChange::kWokenByInterrupt : 0)});
  }

  // The kernel reports a reason as the thread wakes, which can be just after it started to run.
  void on_blocked_reason(const SchedEvent& event) {
    const ThreadId thread = thread_in(event.tid(), event.time);
    if (thread == kNone) return;
    Column<StateChange>& states = trace_.threads[thread].states;
    auto state = states.end();
    for (int steps = 0; steps < 3 && state != states.begin(); ++steps) {
      if ((--state)->state == ThreadState::kSleeping) return;
      if (state->state != ThreadState::kBlocked) continue;
      if (event.other() != 0) state->detail = event.other();
      if (event.detail() != 0) state->flags |= StateChange::kIoWait;
      return;
    }
  }

  SchedulingRules rules_;
  const ThreadTable& table_;
  ThreadCursor cursor_;
  Run& trace_;
  std::vector<std::uint32_t> on_cpu_;
  // Each thread's last state again, where it stays in the cache.
  std::vector<ThreadState> latest_;
};

}  // namespace

[[gnu::flatten]] void assemble_scheduling(EventLog<SchedEvent>& events, SchedulingRules rules,
                                          const ThreadTable& table, Run& trace) {
  events.drain(Scheduler(rules, table, trace));
}

}  // namespace frameowl
