#include "model/assembly/event_batch.h"

#include <span>

#include "model/assembly/sort_by_time.h"

namespace frameowl {

void EventBatch::end_run(std::uint32_t lane) {
  const RunEnd previous = run_ends_.empty() ? RunEnd{} : run_ends_.back();
  sort_by_time(std::span(sched_).subspan(previous.sched), &SchedEvent::time);
  sort_by_time(std::span(marks_).subspan(previous.marks), &MarkEvent::time);
  run_ends_.push_back({lane, sched_.size(), marks_.size()});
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
  recent_names_ = {};
  recent_pids_ = {};
}

}  // namespace frameowl
