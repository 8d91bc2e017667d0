#include "analysis/frames/rests.h"

#include <algorithm>

#include "analysis/frames/busy_periods.h"
#include "analysis/frames/engines_of.h"
#include "analysis/frames/hand_offs.h"

namespace frameowl {
namespace {

constexpr Nanos kNoticeableGap = 100 * kMillisecond;
constexpr int kLongestWakerChain = 4;

// The longest part of `within` in which the thread was idle. Small errands do not end it.
Interval idle_part(const TraceView& view, ThreadId thread, Interval within) {
  if (within.empty()) return within;
  std::vector<Interval> busy = busy_periods(view, thread, within);
  Nanos total = 0;
  for (const Interval period : busy) total += period.length();
  if (total < within.length() / 4) {
    // Those at the ends are the work of the two frames.
    const Nanos edge = std::min(2 * kMillisecond, within.length() / 8);
    std::erase_if(
        busy, [&](Interval one) { return one.start > within.start + edge && one.end < within.end - edge; });
  }
  busy.push_back({within.end, within.end});
  Interval longest = {within.start, within.start};
  Nanos from = within.start;
  for (const Interval period : busy) {
    if (period.start - from > longest.length()) longest = {from, period.start};
    from = period.end;
  }
  return longest;
}

// Shortens `idle` to where the chain of the thread's wakers was idle too. Returns whether that chain began in
// another process.
bool follow_wakers(const TraceView& view, ThreadId thread, Interval& idle) {
  const ProcessId process = view.trace.threads[thread].process;
  for (int depth = 0; depth < kLongestWakerChain && !idle.empty(); ++depth) {
    const std::span<const StateChange> states = view.trace.threads[thread].states_from(idle.end);
    const ThreadId waker = states.empty() ? kNone : true_waker(view, thread, states.data());
    if (waker == kNone) return false;
    if (view.trace.threads[waker].process != process) return true;
    idle = idle_part(view, waker, idle);
    thread = waker;
  }
  return false;
}

bool main_thread_has(const TraceView& view, ProcessId process, SliceRole role, Interval span) {
  const ThreadId main = view.trace.processes[process].main_thread;
  return main != kNone && !span.empty() && time_in_role(view, {main, span}, role) > 0;
}

}  // namespace

std::optional<Nanos> end_of_rest(const TraceView& view, const Work& gap, const catalog::Engine& engine,
                                 const Pace& pace) {
  // All the work of Views is in slices.
  if (engine.has_own_surface && !view.state_times(gap)) return std::nullopt;
  const ProcessId process = view.trace.threads[gap.thread].process;
  Interval idle = idle_part(view, gap.thread, gap.span);
  Lull lull = {.beat = pace.interval, .demand = engine.demand};
  lull.ended_by_request = follow_wakers(view, gap.thread, idle);
  for (const ThreadId stage : stage_threads(view, process, engine)) idle = idle_part(view, stage, idle);
  lull.length = idle.length();
  // To wait as long in every frame is its pace, and no rest.
  if (engine.demand != Demand::kOnChange && pace.is_steady && pace.kept < kNoticeableGap)
    lull.beat = std::max(lull.beat, pace.kept);
  if (engine.demand == Demand::kAlways) {
    lull.had_input = main_thread_has(view, process, SliceRole::kInput, {idle.start, idle.end - kSecond / 2});
    if (main_thread_has(view, process, SliceRole::kLaunch, gap.span)) lull.demand = Demand::kOnChange;
  }
  // A rest does not excuse the long work that came before or after it.
  const Nanos work = std::max(gap.span.length() - idle.length(), gpu_time(view, process, gap.span));
  if (!is_rest(lull) || work > std::max(2 * pace.interval, gap.span.length() / 4)) return std::nullopt;
  return idle.end;
}

bool may_be_a_rest(const TraceView& view, const Work& gap, const catalog::Engine& engine) {
  const bool is_long = gap.span.length() >= kNoticeableGap ||
                       (engine.demand == Demand::kOnChange && view.vsync.was_unwanted_in(gap.span));
  if (!is_long || view.state_times(gap)) return false;
  const Nanos on_gpu = gpu_time(view, view.trace.threads[gap.thread].process, gap.span);
  return busy_time(view, gap.thread, gap.span) < gap.span.length() / 4 && on_gpu < gap.span.length() / 2;
}

}  // namespace frameowl
