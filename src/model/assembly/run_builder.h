#pragma once

#include <memory>
#include <string_view>

#include "model/assembly/event_batch.h"
#include "model/run.h"

namespace frameowl {

// Turns events into a Run, by the rules that all formats share. A reader adds everything it finds,
// calls assemble(), adds what needs thread and process ids to trace(), and calls finish().
class RunBuilder {
 public:
  RunBuilder();
  ~RunBuilder();

  Run& trace() { return trace_; }
  StringId intern(std::string_view text) { return trace_.strings.intern(text); }

  // Takes the batch's events and leaves it empty. Add batches in the order of the file.
  void add(EventBatch& batch);
  // The strings of these are from intern().
  void add(const ThreadFact& fact);
  void add(const ProcessFact& fact);
  void add(const CounterEvent& event);
  void add(const BlockedReason& reason);
  // A whole slice that is not from atrace. Its parent is worked out.
  void add_slice(std::int64_t tid, const Slice& slice);
  void add_async_slice(std::int32_t pid, StringId track, const Slice& slice);

  // Widens the trace's span to hold `time`.
  void note_time(Nanos time);
  // Leaves out batches' slices and scheduling before `time`, when not every CPU was being recorded.
  void ignore_kernel_events_before(Nanos time);
  // When the CPU that has the least data had its last event.
  std::optional<Nanos> end_of_shortest_lane() const;

  void assemble(unsigned threads);
  ThreadId thread_at(std::int64_t tid, Nanos time);
  ProcessId process_at(std::int64_t pid, Nanos time);

  Run finish();

 private:
  struct Pending;

  void add_runs(EventBatch& batch);
  void add_unordered(EventBatch& batch);
  void add_sample(const CounterEvent& event);
  void add_second_source_slices();

  Run trace_;
  std::unique_ptr<Pending> pending_;
};

}  // namespace frameowl
