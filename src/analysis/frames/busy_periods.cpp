#include "analysis/frames/busy_periods.h"

#include <algorithm>

#include "base/interval_set.h"
#include "base/text.h"

namespace frameowl {
namespace {

// Without scheduling data, two messages in a row have a little time between their slices.
constexpr Nanos kBetweenMessages = 200 * kMicrosecond;

void extend(std::vector<Interval>& periods, Interval next, Nanos tolerance) {
  if (!periods.empty() && next.start <= periods.back().end + tolerance) {
    periods.back().end = std::max(periods.back().end, next.end);
  } else {
    periods.push_back(next);
  }
}

// A slice around several frames is the loop itself, or lost its end, and says nothing about being busy.
bool is_one_message(const TraceView& view, const Thread& thread, const Slice& slice,
                    const std::vector<SliceId>& do_frames) {
  const auto start_of = [&](SliceId id) { return thread.slices[id].start; };
  const auto first = std::ranges::lower_bound(do_frames, slice.start, {}, start_of);
  return view.is_whole(slice) && (do_frames.end() - first < 2 || start_of(first[1]) >= slice.end);
}

// A method trace has slices for the message loop itself, and for its wait for the next message.
std::vector<Interval> without_idle_loop(const TraceView& view, const Thread& thread,
                                        const std::vector<Interval>& periods) {
  IntervalSet busy;
  for (const Interval period : periods) {
    busy.add(period);
    for (SliceId at = thread.first_slice_from(period.start);
         at < thread.slices.size() && thread.slices[at].start < period.end; ++at) {
      const Slice& slice = thread.slices[at];
      if (contains(view.trace.strings[slice.name], "MessageQueue.nativePollOnce"))
        busy.remove(slice.interval());
    }
  }
  return {busy.parts().begin(), busy.parts().end()};
}

std::vector<Interval> time_in_slices(const TraceView& view, ThreadId id, Interval window) {
  const Thread& thread = view.trace.threads[id];
  const std::vector<SliceId>& do_frames = view.landmarks(id).do_frames;
  std::vector<Interval> periods;
  for (SliceId open = thread.slice_at(window.start); open != kNone && thread.slices[open].finished();
       open = thread.slices[open].parent) {
    if (is_one_message(view, thread, thread.slices[open], do_frames))
      periods = {thread.slices[open].interval()};
  }
  const Nanos tolerance = thread.states.empty() ? kBetweenMessages : 0;
  for (SliceId at = thread.first_slice_from(window.start);
       at < thread.slices.size() && thread.slices[at].start < window.end; ++at) {
    const Slice& slice = thread.slices[at];
    if (!periods.empty() && slice.end <= periods.back().end) continue;
    if (is_one_message(view, thread, slice, do_frames)) extend(periods, slice.interval(), tolerance);
  }
  return thread.states.empty() ? without_idle_loop(view, thread, periods) : periods;
}

std::vector<Interval> time_awake(const TraceView& view, const Thread& thread, Interval window) {
  std::vector<Interval> periods;
  const std::span<const StateChange> states = thread.states_from(window.start);
  for (std::size_t i = 0; i < states.size() && states[i].start < window.end; ++i) {
    const ThreadState state = states[i].state;
    const bool is_last = i + 1 == states.size();
    // A wait that never ends is also what a frozen or lost thread looks like.
    if (state == ThreadState::kRunning ||
        (!is_last && (state == ThreadState::kRunnable || state == ThreadState::kBlocked))) {
      const Interval awake = {states[i].start, is_last ? view.trace.sched_span.end : states[i + 1].start};
      if (!view.has_hole(awake)) extend(periods, awake, 0);
    }
  }
  return periods;
}

}  // namespace

std::vector<Interval> busy_periods(const TraceView& view, ThreadId id, Interval window) {
  const Thread& thread = view.trace.threads[id];
  std::vector<Interval> periods = time_in_slices(view, id, window);
  std::ranges::copy(time_awake(view, thread, window), std::back_inserter(periods));
  const auto& calls = thread.binder_calls;
  auto call = std::ranges::lower_bound(calls, window.start, {},
                                       [](const BinderCall& one) { return one.waited.start; });
  if (call != calls.begin()) --call;
  for (; call != calls.end() && call->waited.start < window.end; ++call) periods.push_back(call->waited);

  for (Interval& period : periods) period = period.clipped_to(window);
  return IntervalSet::union_of(std::move(periods)).into_parts();
}

Nanos time_in_role(const TraceView& view, const Work& work, SliceRole role) {
  const Thread& thread = view.trace.threads[work.thread];
  Nanos total = 0;
  Nanos counted_until = 0;
  for (SliceId id = thread.first_slice_from(work.span.start);
       id < thread.slices.size() && thread.slices[id].start < work.span.end; ++id) {
    const Slice& slice = thread.slices[id];
    if (view.names[slice].role != role || slice.start < counted_until) continue;
    counted_until = std::min(slice.end, work.span.end);
    total += counted_until - slice.start;
  }
  return total;
}

bool is_gpu_busy(const TraceView& view, ProcessId process, Nanos time) {
  // Every frame has a short one, and many phones take a buffer without waiting for it.
  const Nanos shortest = view.vsync.period_at(time).value_or(kSecond / 60) / 4;
  return std::ranges::any_of(view.trace.processes[process].threads, [&](ThreadId id) {
    if (view.thread_name(id) != "GPU completion") return false;
    const Thread& thread = view.trace.threads[id];
    const SliceId slice = thread.slice_at(time);
    return slice != kNone && view.is_whole(thread.slices[slice]) &&
           thread.slices[slice].interval().length() >= shortest;
  });
}

Nanos gpu_time(const TraceView& view, ProcessId process, Interval window) {
  Nanos longest = 0;
  for (const ThreadId id : view.trace.processes[process].threads) {
    if (view.thread_name(id) == "GPU completion" && !view.trace.threads[id].slices.empty())
      longest = std::max(longest, busy_time(view, id, window));
  }
  return longest;
}

Nanos busy_time(const TraceView& view, ThreadId thread, Interval window) {
  Nanos total = 0;
  for (const Interval period : busy_periods(view, thread, window)) total += period.length();
  return total;
}

Nanos busy_since(const TraceView& view, ThreadId thread, Interval window) {
  const std::vector<Interval> periods = busy_periods(view, thread, window);
  return !periods.empty() && periods.back().end + kBetweenMessages >= window.end ? periods.back().start
                                                                                 : window.end;
}

}  // namespace frameowl
