#include "model/assembly/run_builder.h"

#include <array>
#include <functional>
#include <map>

#include "base/parallel.h"
#include "model/assembly/pairing.h"
#include "model/assembly/scheduling.h"
#include "model/assembly/sort_by_time.h"
#include "model/assembly/thread_facts.h"

namespace frameowl {
namespace {

constexpr Interval kNoTimeYet = {kMaxTime, 0};

void widen(Interval& span, Nanos time) { span = {std::min(span.start, time), std::max(span.end, time)}; }

}  // namespace

struct RunBuilder::Pending {
  explicit Pending(Run& trace) : table(trace) {}

  ThreadTable table;
  EventLog<SchedEvent> sched;
  EventLog<MarkEvent> marks;
  std::vector<BinderEvent> binder;
  std::vector<AsyncEvent> async;
  // Those that are not yet in `sched`.
  std::vector<SchedEvent> blocked_reasons;
  std::vector<TaskEvent> tasks;
  ThreadFacts thread_facts;
  std::vector<ProcessFact> process_facts;
  std::vector<std::pair<std::int64_t, Slice>> second_source_slices;
  boost::unordered_flat_map<std::uint64_t, std::uint32_t> counter_ids;
  // A bit for each SchedEvent::Kind that the kernel reported.
  std::uint32_t sched_kinds = 0;
  std::vector<std::size_t> switches_by_cpu;
  std::map<std::uint32_t, Nanos> lane_ends;
  Interval span = kNoTimeYet;
  Interval kernel_span = kNoTimeYet;
  Nanos complete_from = 0;

  // These two count an event, and give it the slots and strings of the trace.
  SchedEvent take(const SchedEvent& event, const std::vector<StringId>& /*strings*/) {
    if (event.cpu() >= switches_by_cpu.size()) switches_by_cpu.resize(event.cpu() + 1);
    const std::uint32_t switches = event.kind() == SchedEvent::kSwitch ? 1 : 0;
    sched_kinds |= (switches | (event.detail() != SchedEvent::kByCreation ? 1 : 0)) << event.kind();
    switches_by_cpu[event.cpu()] += switches;
    const ThreadTable::SlotId slot = table.slot_of(event.tid());
    table.note_event(slot, event.time).sizes.states += 1 + switches;
    std::uint32_t other = event.other();
    if (other != kUnknownTid) table.note_event(other = table.slot_of(other), event.time);
    return {event.kind(), event.time, event.cpu(), slot, other, event.detail()};
  }

  MarkEvent take(const MarkEvent& event, const std::vector<StringId>& strings) {
    const ThreadTable::SlotId slot = table.slot_of(event.tid);
    table.note_event(slot, event.time).sizes.slices += event.kind() == MarkEvent::kEnd ? 0 : 1;
    return {event.kind(), event.time, slot, strings[event.name()]};
  }

  bool has(SchedEvent::Kind kind) const { return (sched_kinds >> kind & 1) != 0; }

  template <class Event>
  void log_run(std::span<Event> run, std::uint32_t lane, const std::vector<StringId>& strings,
               EventLog<Event>& log) {
    if (run.empty()) return;
    widen(kernel_span, run.front().time);
    widen(kernel_span, run.back().time);
    lane_ends[lane] = std::max(lane_ends[lane], run.back().time);
    log.append(run, lane, [&](const Event& event) { return take(event, strings); });
  }

  // In a lane after every CPU's, since a reason is about the state that holds at its time.
  void log_blocked_reasons() {
    sort_by_time(blocked_reasons, &SchedEvent::time);
    sched.append(blocked_reasons, kMaxCpus);
    blocked_reasons.clear();
  }
};

RunBuilder::RunBuilder() : pending_(std::make_unique<Pending>(trace_)) {}
RunBuilder::~RunBuilder() = default;

void RunBuilder::add(EventBatch& batch) {
  batch.end_run(0);
  while (batch.trace_strings_.size() < batch.strings.size()) {
    batch.trace_strings_.push_back(intern(batch.strings[batch.trace_strings_.size()]));
  }
  add_runs(batch);
  add_unordered(batch);
  pending_->log_blocked_reasons();
  batch.clear();
}

[[gnu::flatten]] void RunBuilder::add_runs(EventBatch& batch) {
  Pending& pending = *pending_;
  EventBatch::RunEnd start = {};
  for (const EventBatch::RunEnd& end : batch.run_ends_) {
    pending.log_run(std::span(batch.sched_).first(end.sched).subspan(start.sched), end.lane,
                    batch.trace_strings_, pending.sched);
    pending.log_run(std::span(batch.marks_).first(end.marks).subspan(start.marks), end.lane,
                    batch.trace_strings_, pending.marks);
    start = end;
  }
}

[[gnu::flatten]] void RunBuilder::add_unordered(EventBatch& batch) {
  Pending& pending = *pending_;
  const std::vector<StringId>& strings = batch.trace_strings_;
  for (const BinderEvent& event : batch.binder_events)
    (extend(pending.binder) = event).tid = pending.table.slot_of(event.tid);
  for (AsyncEvent& event : batch.async_events) {
    event.name = strings[event.name];
    event.track = strings[event.track];
    widen(pending.kernel_span, event.time);
    extend(pending.async) = event;
  }
  for (CounterEvent& event : batch.counters) {
    event.name = strings[event.name];
    add_sample(event);
    widen(pending.kernel_span, event.time);
  }
  pending.kernel_span = {std::min(pending.kernel_span.start, batch.left_out_.start),
                         std::max(pending.kernel_span.end, batch.left_out_.end)};
  for (BlockedReason& reason : batch.blocked_reasons) {
    reason.function = strings[reason.function];
    add(reason);
  }
  for (const TaskEvent& task : batch.task_events) {
    if (task.kind != TaskEvent::kKilled)
      pending.thread_facts.note_birth_or_end(pending.table.slot_of(task.tid), task.time);
    pending.tasks.push_back(task);
  }
  for (RepeatedFact& repeated : batch.thread_facts_) {
    repeated.fact.name = strings[repeated.fact.name];
    pending.thread_facts.add(pending.table.slot_of(repeated.fact.tid), repeated);
  }
}

void RunBuilder::add(const ThreadFact& fact) { pending_->thread_facts.add(fact); }
void RunBuilder::add(const ProcessFact& fact) { extend(pending_->process_facts) = fact; }

void RunBuilder::add(const CounterEvent& event) {
  add_sample(event);
  note_time(event.time);
}

void RunBuilder::add_sample(const CounterEvent& event) {
  const std::uint64_t key = std::uint64_t{static_cast<std::uint32_t>(event.owner)} << 32 |
                            (event.name << 4 | static_cast<std::uint32_t>(event.kind));
  const auto [found, is_new] = pending_->counter_ids.try_emplace(key, trace_.counters.size());
  if (is_new) trace_.counters.push_back({event.kind, event.owner, event.name});
  __builtin_prefetch(&(extend(trace_.counters[found->second].samples) = {event.time, event.value}) + 6, 1);
}

void RunBuilder::add(const BlockedReason& reason) {
  trace_.has_blocked_reasons = true;
  pending_->blocked_reasons.emplace_back(SchedEvent::kBlockedReason, reason.time, 0,
                                         pending_->table.slot_of(reason.tid),
                                         reason.function < kUnknownTid ? reason.function : 0, reason.io_wait);
}

void RunBuilder::add_slice(std::int64_t tid, const Slice& slice) {
  pending_->table.note_event(pending_->table.slot_of(tid), slice.start);
  pending_->second_source_slices.emplace_back(tid, slice);
  note_time(slice.start);
  if (slice.finished()) note_time(slice.end);
}

void RunBuilder::add_async_slice(std::int32_t pid, StringId track, const Slice& slice) {
  // Holds the pid until assemble() knows the process.
  trace_.async_slices.push_back({slice.start, slice.end, static_cast<ProcessId>(pid), slice.name, track});
  note_time(slice.start);
}

void RunBuilder::note_time(Nanos time) { widen(pending_->span, time); }

void RunBuilder::ignore_kernel_events_before(Nanos time) {
  pending_->complete_from = std::max(pending_->complete_from, time);
}

std::optional<Nanos> RunBuilder::end_of_shortest_lane() const {
  if (pending_->lane_ends.empty()) return std::nullopt;
  return std::ranges::min_element(pending_->lane_ends, {}, [](const auto& lane) { return lane.second; })
      ->second;
}

void RunBuilder::assemble(unsigned threads) {
  Pending& pending = *pending_;
  pending.log_blocked_reasons();
  sort_by_time(pending.tasks, &TaskEvent::time);
  sort_by_time(pending.process_facts, &ProcessFact::time);
  pending.table.settle(pending.tasks, pending.thread_facts.take(), pending.process_facts);
  trace_.cpus.resize(std::max(trace_.cpus.size(), pending.switches_by_cpu.size()));
  for (std::size_t cpu = 0; cpu < pending.switches_by_cpu.size(); ++cpu) {
    trace_.cpus[cpu].runs.reserve(pending.switches_by_cpu[cpu]);
  }

  const Nanos from = pending.complete_from;
  const auto wake_kind = pending.has(SchedEvent::kWaking) ? SchedEvent::kWaking : SchedEvent::kWakeup;
  // Each job fills other columns than the rest. The longest come first.
  const std::array<std::function<void()>, 5> jobs = {
      [&] { assemble_scheduling(pending.sched, {from, wake_kind}, pending.table, trace_); },
      [&] { pair_marks(pending.marks, from, pending.table, trace_); },
      [&] {
        std::ranges::for_each(trace_.counters,
                              [](Counter& one) { sort_by_time(one.samples, &CounterSample::time); });
      },
      [&] { pair_binder_calls(std::move(pending.binder), from, pending.table, trace_); },
      [&] { pair_async_events(std::move(pending.async), from, trace_.async_slices); },
  };
  parallel_for(jobs.size(), threads, [&](std::size_t job) { jobs[job](); });

  for (AsyncSlice& slice : trace_.async_slices) slice.process = process_at(slice.process, slice.start);
  for (const TaskEvent& task : pending.tasks) {
    if (task.kind == TaskEvent::kKilled)
      trace_.kernel_kills.push_back({task.time, process_at(task.tid, task.time)});
  }
  add_second_source_slices();
  trace_.has_wakeups = pending.has(wake_kind);
  if (const Interval kernel = {std::max(pending.kernel_span.start, from), pending.kernel_span.end};
      kernel.start <= kernel.end) {
    note_time(kernel.start);
    note_time(kernel.end);
    if (pending.has(SchedEvent::kSwitch)) trace_.sched_span = kernel;
  }
}

void RunBuilder::add_second_source_slices() {
  std::map<ThreadId, std::vector<Slice>> by_thread;
  for (const auto& [tid, slice] : std::exchange(pending_->second_source_slices, {})) {
    by_thread[thread_at(tid, slice.start)].push_back(slice);
  }
  by_thread.erase(kNone);
  for (const auto& [thread, slices] : by_thread) merge_slices(slices, trace_.threads[thread]);
}

ThreadId RunBuilder::thread_at(std::int64_t tid, Nanos time) { return pending_->table.thread_at(tid, time); }
ProcessId RunBuilder::process_at(std::int64_t pid, Nanos time) {
  return pending_->table.process_at(pid, time);
}

Run RunBuilder::finish() {
  for (ThreadId id = 0; id < trace_.threads.size(); ++id) {
    if (const ProcessId process = trace_.threads[id].process; process != kNone) {
      trace_.processes[process].threads.push_back(id);
    }
  }
  sort_by_time(trace_.async_slices, &AsyncSlice::start);
  sort_by_time(trace_.profile.samples, &StackSample::time);
  sort_by_time(trace_.surface_frames, [](const SurfaceFrame& frame) { return frame.actual.start; });
  sort_by_time(trace_.display_frames, [](const DisplayFrame& frame) { return frame.actual.start; });
  if (pending_->span.start <= pending_->span.end) trace_.span = pending_->span;
  return std::move(trace_);
}

}  // namespace frameowl
