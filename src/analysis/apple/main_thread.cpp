#include "analysis/apple/main_thread.h"

#include <algorithm>

#include "analysis/apple/wait_kinds.h"
#include "model/apple_slices.h"

namespace frameowl::apple {
namespace {

bool is_in_work(const std::optional<WaitKind>& kind) { return kind && !kind->may_be_idle; }

std::vector<Interval> between_run_loop_waits(const Run& run, const Thread& thread) {
  std::vector<Interval> turns;
  std::optional<Nanos> woke;
  for (const Slice& slice : thread.slices) {
    if (run.strings[slice.name] != kRunLoopWaitSlice) continue;
    if (woke && *woke < slice.start) turns.push_back({*woke, slice.start});
    woke = slice.finished() ? std::optional(slice.end) : std::nullopt;
  }
  return turns;
}

void add_time_awake(const Run& run, ThreadId id, std::vector<Interval>& busy) {
  const Column<StateChange>& states = run.threads[id].states;
  for (std::size_t at = 0; at < states.size(); ++at) {
    const Interval held = {states[at].start,
                           at + 1 < states.size() ? states[at + 1].start : run.sched_span.end};
    const ThreadState state = states[at].state;
    if (state == ThreadState::kUnknown || state == ThreadState::kDead || held.empty()) continue;
    if (state != ThreadState::kSleeping || is_in_work(kind_of_wait(run, {id, held}))) busy.push_back(held);
  }
}

void add_time_sampled(const Run& run, ThreadId id, std::vector<Interval>& busy) {
  const Profile& profile = run.profile;
  const Work whole = {id, {0, kMaxTime}};
  std::ranges::copy(sampled_time(profile.samples, profile.weight_unit, whole), std::back_inserter(busy));
  for (const Interval wait : sampled_time(profile.waits, profile.weight_unit, whole)) {
    if (is_in_work(kind_of_wait(run, {id, wait}))) busy.push_back(wait);
  }
  for (const Slice& slice : run.threads[id].slices) {
    if (slice.finished() && is_in_work(kind_of_slice(run, slice))) busy.push_back(slice.interval());
  }
}

}  // namespace

MainThread::MainThread(const TraceView& view, ProcessId process)
    : id(view.trace.processes[process].main_thread) {
  const Run& run = view.trace;
  std::vector<Interval> busy = between_run_loop_waits(run, run.threads[id]);
  shows_idling_ = !busy.empty() || !run.threads[id].states.empty();
  if (!shows_idling_) {
    add_time_sampled(run, id, busy);
  } else if (busy.empty()) {
    add_time_awake(run, id, busy);
  }
  for (const Delay& delay : run.delays) {
    if (delay.process == process)
      busy.push_back(delay.kind == Delay::Kind::kHang ? delay.span : delay.update);
  }
  busy_ = IntervalSet::union_of(std::move(busy));
}

Interval MainThread::longest_turn_in(Interval window) const {
  Interval longest;
  for (const Interval turn : busy_.parts_in(window)) {
    if (const Interval part = turn.clipped_to(window); part.length() > longest.length()) longest = part;
  }
  return longest;
}

}  // namespace frameowl::apple
