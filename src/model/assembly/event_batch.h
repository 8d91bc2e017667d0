#pragma once

#include <array>
#include <cstdint>
#include <utility>
#include <vector>

#include "model/assembly/events.h"

namespace frameowl {

// The kernel and atrace events of one piece of a file. Each reading thread fills its own batch, hands
// it to TraceBuilder::add and fills it again. Times must lie in 0..kMaxTime, and CPUs below kMaxCpus.
class EventBatch {
 public:
  // The ids in this batch's events belong to this pool.
  StringPool strings;
  std::vector<CounterEvent> counters;
  std::vector<AsyncEvent> async_events;
  std::vector<BinderEvent> binder_events;
  std::vector<BlockedReason> blocked_reasons;
  std::vector<TaskEvent> task_events;

  void add_sched(SchedEvent::Kind kind, Nanos time, std::uint32_t cpu, std::uint32_t tid, std::uint32_t other,
                 std::uint8_t detail) {
    if (tid < kUnknownTid && other <= kUnknownTid) sched_.push_back({time, tid, other, cpu, kind, detail});
  }

  void add_mark(MarkEvent::Kind kind, Nanos time, std::uint32_t tid, StringId name = 0) {
    marks_.push_back({time, tid, name, kind});
  }

  // These two are cheap to repeat for every event.
  void name_thread(Nanos time, std::uint32_t tid, StringId name) {
    if (is_news(recent_names_, tid, name)) thread_facts_.push_back({time, tid, 0, name});
  }
  void place_thread(Nanos time, std::uint32_t tid, std::uint32_t pid, bool self_reported) {
    if (is_news(recent_pids_, tid, pid)) thread_facts_.push_back({time, tid, pid, 0, self_reported});
  }

  // Ends a stretch of events that are, as a rule, in time order: one CPU's bundle, or a piece of text.
  // Among events with equal times, those of a lower `lane` come first, then those added earlier.
  void end_run(std::uint32_t lane);

 private:
  friend class TraceBuilder;

  struct RunEnd {
    std::uint32_t lane;
    std::size_t sched;
    std::size_t marks;
  };
  using Recent = std::array<std::uint64_t, 2048>;

  static bool is_news(Recent& recent, std::uint32_t tid, std::uint32_t value) {
    const std::uint64_t pair = std::uint64_t{tid} << 32 | value;
    return std::exchange(recent[tid % recent.size()], pair) != pair;
  }
  void clear();

  std::vector<SchedEvent> sched_;
  std::vector<MarkEvent> marks_;
  std::vector<RunEnd> run_ends_;
  std::vector<ThreadFact> thread_facts_;
  Recent recent_names_ = {};
  Recent recent_pids_ = {};
  // For each id of `strings`, the id in the trace's pool.
  std::vector<StringId> trace_strings_;
};

}  // namespace frameowl
