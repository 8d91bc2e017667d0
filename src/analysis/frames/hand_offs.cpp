#include "analysis/frames/hand_offs.h"

#include <algorithm>

namespace frameowl {
namespace {

bool is_woken_by_interrupt(const StateChange& change) {
  return (change.flags & StateChange::kWokenByInterrupt) != 0;
}

// The thread that had the CPU, or had left it idle a moment before.
ThreadId interrupted_thread(const Run& run, const StateChange& wake_up) {
  constexpr Nanos kTimerDelay = 50 * kMicrosecond;
  if (wake_up.cpu >= run.cpus.size()) return kNone;
  const Column<CpuRun>& runs = run.cpus[wake_up.cpu].runs;
  auto current = std::ranges::upper_bound(runs, wake_up.start, {}, &CpuRun::start);
  if (current == runs.begin()) return kNone;
  --current;
  if (current->thread == kNone && current != runs.begin() && wake_up.start - current->start <= kTimerDelay)
    --current;
  return current->thread;
}

}  // namespace

ThreadId true_waker(const TraceView& view, ThreadId thread, const StateChange* change) {
  constexpr std::ptrdiff_t kChangesAround = 96;
  constexpr int kFewestHandOffs = 5;
  if (change == nullptr || !is_woken_by_interrupt(*change)) return waker_of(change);
  const Run& run = view.trace;
  const Thread& sleeper = run.threads[thread];
  const ThreadId suspect = interrupted_thread(run, *change);
  if (suspect == kNone || suspect == thread || sleeper.process == kNone ||
      run.threads[suspect].process != sleeper.process)
    return kNone;
  const std::ptrdiff_t place = change - sleeper.states.data();
  int all = 0;
  int on_suspect = 0;
  for (std::ptrdiff_t at = std::max<std::ptrdiff_t>(1, place - kChangesAround);
       at < std::min(std::ssize(sleeper.states), place + kChangesAround); ++at) {
    if (!is_woken_by_interrupt(sleeper.states[at]) || sleeper.states[at - 1].state != ThreadState::kSleeping)
      continue;
    ++all;
    on_suspect += interrupted_thread(run, sleeper.states[at]) == suspect ? 1 : 0;
  }
  return on_suspect >= kFewestHandOffs && 5 * on_suspect >= 4 * all ? suspect : kNone;
}

}  // namespace frameowl
