#include "model/assembly/event_batch.h"

#include <span>
#include <utility>

#include "model/assembly/sort_by_time.h"

namespace frameowl {

void EventBatch::end_run(std::uint32_t lane) {
  for (const auto& [name, hash, mark] : unnamed_marks_) marks_[mark].set_name(strings.intern(name, hash));
  unnamed_marks_.clear();
  const RunEnd end = {lane, sched_.size(), marks_.size()};
  sort_run(run_ends_.empty() ? RunEnd{} : run_ends_.back(), end);
  run_ends_.push_back(end);
}

void EventBatch::sort_run(RunEnd start, RunEnd end) {
  sort_by_time(std::span(sched_).first(end.sched).subspan(start.sched), &SchedEvent::time);
  sort_by_time(std::span(marks_).first(end.marks).subspan(start.marks), &MarkEvent::time);
}

void EventBatch::convert_times(const std::function<Nanos(Nanos)>& convert) {
  const auto convert_all = [&](auto&... lists) {
    (std::ranges::for_each(lists, [&](auto& event) { event.time = convert(event.time); }), ...);
  };
  convert_all(counters, async_events, binder_events, blocked_reasons, task_events, sched_, marks_);
  for (auto& [fact, last_seen] : thread_facts_) {
    fact.time = convert(fact.time);
    last_seen = convert(last_seen);
  }
  if (left_out_.start <= left_out_.end) left_out_ = {convert(left_out_.start), convert(left_out_.end)};
  // A step in the offset can swap neighbours.
  RunEnd start = {};
  for (const RunEnd& end : run_ends_) sort_run(std::exchange(start, end), end);
}

void EventBatch::clear() {
  counters.clear();
  async_events.clear();
  binder_events.clear();
  blocked_reasons.clear();
  task_events.clear();
  sched_.clear();
  marks_.clear();
  run_ends_.clear();
  thread_facts_.clear();
  left_out_ = {kMaxTime, 0};
  recent_names_ = {};
  recent_pids_ = {};
}

}  // namespace frameowl
