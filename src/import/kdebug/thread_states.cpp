#include "import/kdebug/parts.h"

namespace frameowl::kdebug {
namespace {

constexpr std::uint32_t kMostCpus = 64;

// A switch does not say how the thread that leaves will wait; the dispatch right after it does.
class StateTracker {
 public:
  StateTracker(ThreadIndex& threads, Run& run) : threads_(threads), run_(run), previous_(run.span.start) {}

  void add(Nanos time, const Record& record) {
    if (record.event() == kEventsLost) {
      lose_until(time);
    } else if (record.cpu < kMostCpus) {
      if (record.cpu >= runs_.size()) runs_.resize(record.cpu + 1);
      if (record.event() == kSwitch || record.event() == kHandOff) switch_threads(time, record);
      if (record.event() == kDispatch) dispatch(record);
      if (record.event() == kMadeRunnable) wake(time, record);
    }
    previous_ = time;
  }

  void finish() {
    for (ThreadId id = 0; id < states_.size(); ++id)
      run_.threads[id].states.assign(states_[id].begin(), states_[id].end());
    run_.cpus.resize(runs_.size());
    for (std::size_t cpu = 0; cpu < runs_.size(); ++cpu) {
      run_.cpus[cpu].runs.assign(runs_[cpu].begin(), runs_[cpu].end());
      if (!runs_[cpu].empty()) run_.sched_span = run_.span;
    }
  }

 private:
  static constexpr std::uint64_t kPreemptedOrYields = 0x1 | 0x2 | 0x10;
  static constexpr std::uint64_t kWaiting = 0x1;
  static constexpr std::uint64_t kUninterruptible = 0x8;
  static constexpr std::uint64_t kTerminated = 0x10;
  static constexpr std::uint64_t kTimedOut = 1;

  std::vector<StateChange>& states_of(ThreadId id) {
    if (id >= states_.size()) states_.resize(id + 1);
    return states_[id];
  }

  static void leave_as(StateChange& change, ThreadState state) {
    change.state = state;
    change.flags = state == ThreadState::kRunnable ? StateChange::kPreempted : 0;
  }

  void switch_threads(Nanos time, const Record& record) {
    const auto cpu = static_cast<std::uint16_t>(record.cpu);
    if (const ThreadId from = threads_[record.thread]; from != kNone) {
      std::vector<StateChange>& states = states_of(from);
      // It has had this CPU since before the trace began.
      if (runs_[cpu].empty() && states.empty() && run_.capture.losses.empty()) {
        states.push_back({run_.span.start, kNone, cpu, ThreadState::kRunning});
        runs_[cpu].push_back({run_.span.start, from});
      }
      const bool stays_runnable = (record.arguments[0] & kPreemptedOrYields) != 0;
      leave_as(states.emplace_back(StateChange{time, kNone, cpu}),
               stays_runnable ? ThreadState::kRunnable : ThreadState::kSleeping);
    }
    const ThreadId to = threads_[record.arguments[1]];
    if (to != kNone) states_of(to).push_back({time, kNone, cpu, ThreadState::kRunning});
    runs_[cpu].push_back({time, to});
  }

  void dispatch(const Record& record) {
    const ThreadId id = threads_[record.arguments[0]];
    if (id == kNone || states_of(id).empty()) return;
    StateChange& last = states_of(id).back();
    // Another CPU may have woken or run it meanwhile.
    if (last.state != ThreadState::kSleeping && (last.flags & StateChange::kPreempted) == 0) return;
    const std::uint64_t state = record.arguments[2];
    leave_as(last, (state & kTerminated) != 0        ? ThreadState::kDead
                   : (state & kWaiting) == 0         ? ThreadState::kRunnable
                   : (state & kUninterruptible) != 0 ? ThreadState::kBlocked
                                                     : ThreadState::kSleeping);
  }

  void wake(Nanos time, const Record& record) {
    run_.has_wakeups = true;
    const ThreadId id = threads_[record.arguments[0]];
    if (id == kNone) return;
    // The kernel's thread that serves a timer is no waker.
    const ThreadId waker = record.arguments[2] == kTimedOut ? kNone : threads_[record.thread];
    std::vector<StateChange>& states = states_of(id);
    if (!states.empty() &&
        (states.back().state == ThreadState::kRunning || states.back().state == ThreadState::kRunnable))
      return;
    states.push_back({time, waker, static_cast<std::uint16_t>(record.cpu), ThreadState::kRunnable,
                      static_cast<std::uint8_t>(waker == kNone ? StateChange::kWokenByInterrupt : 0)});
  }

  void lose_until(Nanos time) {
    run_.capture.losses.push_back({Loss::Kind::kKernelBuffer, 1, Interval{previous_, time + 1}});
    for (std::vector<StateChange>& states : states_) {
      if (!states.empty() && states.back().state != ThreadState::kUnknown) states.push_back({previous_});
    }
  }

  ThreadIndex& threads_;
  Run& run_;
  Nanos previous_;
  // A run's columns must be given their size at once.
  std::vector<std::vector<StateChange>> states_;
  std::vector<std::vector<CpuRun>> runs_;
};

}  // namespace

void add_scheduling(const std::vector<Timed>& records, ThreadIndex& threads, Run& run) {
  StateTracker tracker(threads, run);
  for (const auto& [time, record] : records) tracker.add(time, *record);
  tracker.finish();
}

}  // namespace frameowl::kdebug
