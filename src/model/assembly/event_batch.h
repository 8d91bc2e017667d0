#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <vector>

#include "model/assembly/events.h"

namespace frameowl {

// The kernel and atrace events of one piece of a file. Each reading thread fills its own batch, hands
// it to RunBuilder::add and fills it again. Times must lie in 0..kMaxTime, and CPUs below kMaxCpus.
class EventBatch {
 public:
  // The ids in this batch's events belong to this pool.
  StringPool strings;
  std::vector<CounterEvent> counters;
  std::vector<AsyncEvent> async_events;
  std::vector<BinderEvent> binder_events;
  std::vector<BlockedReason> blocked_reasons;
  std::vector<TaskEvent> task_events;
  bool keeps_idle_states = true;

  // For an event that is left out, but still tells how long the trace is.
  void note_time(Nanos time) { left_out_ = {std::min(left_out_.start, time), std::max(left_out_.end, time)}; }

  void add_sched(SchedEvent::Kind kind, Nanos time, std::uint32_t cpu, std::uint32_t tid, std::uint32_t other,
                 std::uint8_t detail) {
    if (tid < kUnknownTid && other <= kUnknownTid) sched_.emplace_back(kind, time, cpu, tid, other, detail);
  }

  void add_mark(MarkEvent::Kind kind, Nanos time, std::uint32_t tid, StringId name = 0) {
    marks_.emplace_back(kind, time, tid, name);
  }

  // Faster than interning each name at once. `name` is not empty, and must stay valid until end_run().
  void add_named_mark(MarkEvent::Kind kind, Nanos time, std::uint32_t tid, std::string_view name) {
    UnnamedMark& unnamed = unnamed_marks_.emplace_back();
    unnamed.name = name;
    unnamed.hash = StringPool::hash_of(name);
    unnamed.mark = marks_.size();
    strings.prefetch(unnamed.hash);
    add_mark(kind, time, tid);
  }

  // These two are cheap to repeat for every event.
  void name_thread(Nanos time, std::uint32_t tid, StringId name) {
    note(recent_names_, {time, tid, 0, name});
  }
  void place_thread(Nanos time, std::uint32_t tid, std::uint32_t pid, bool self_reported) {
    note(recent_pids_, {time, tid, pid, 0, self_reported});
  }
  // For the event that gives a thread its name, which counts even if the tid had that name before.
  void rename_thread(Nanos time, std::uint32_t tid, StringId name) {
    thread_facts_.push_back({{time, tid, 0, name}, time});
  }

  // Ends a stretch of events that are, as a rule, in time order: one CPU's bundle, or a piece of text.
  // Among events with equal times, those of a lower `lane` come first, then those added earlier.
  void end_run(std::uint32_t lane);

  // Moves all events to another clock. Call it after the last end_run().
  void convert_times(const std::function<Nanos(Nanos)>& convert);

 private:
  friend class RunBuilder;

  struct RunEnd {
    std::uint32_t lane;
    std::size_t sched;
    std::size_t marks;
  };
  struct UnnamedMark {
    std::string_view name;
    std::uint64_t hash;
    std::size_t mark;
  };
  // By tid, one more than the index of its latest fact, or 0.
  using Recent = std::array<std::uint32_t, 2048>;

  [[gnu::always_inline]] void note(Recent& recent, const ThreadFact& fact) {
    std::uint32_t& index = recent[static_cast<std::size_t>(fact.tid) % recent.size()];
    if (index != 0) {
      auto& [known, last_seen] = thread_facts_[index - 1];
      if (known.says_same_as(fact)) {
        known.time = std::min(known.time, fact.time);
        last_seen = std::max(last_seen, fact.time);
        return;
      }
    }
    thread_facts_.push_back({fact, fact.time});
    index = thread_facts_.size();
  }
  void sort_run(RunEnd start, RunEnd end);
  void clear();

  std::vector<SchedEvent> sched_;
  std::vector<MarkEvent> marks_;
  std::vector<UnnamedMark> unnamed_marks_;
  std::vector<RunEnd> run_ends_;
  std::vector<RepeatedFact> thread_facts_;
  Interval left_out_ = {kMaxTime, 0};
  Recent recent_names_ = {};
  Recent recent_pids_ = {};
  // For each id of `strings`, the id in the trace's pool.
  std::vector<StringId> trace_strings_;
};

}  // namespace frameowl
