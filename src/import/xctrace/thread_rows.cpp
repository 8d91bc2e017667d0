#include "import/xctrace/thread_rows.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "base/text.h"
#include "import/xctrace/row_parts.h"
#include "model/apple_slices.h"

namespace frameowl::xctrace {
namespace {

constexpr auto kThreadTables = std::to_array<std::string_view>(
    {"time-profile", "cpu-profile", "os-signpost", "os-signpost-interval", "runloop-events",
     "runloop-intervals", "core-data-fetch", "core-data-fault", "core-data-save", "fs-syscall",
     "thread-state", "syscall"});
constexpr std::string_view kMainThreadName = "Main Thread";
constexpr std::int64_t kMostCores = 1024;

// From "Main Thread (0x2732bb) (Owl, pid: 7)", or in older exports "main  0x8480c1 (Owl, pid: 7)".
std::string_view thread_name_in(std::string_view label) {
  const std::size_t id = std::min(label.find("(0x"), label.find(" 0x"));
  const std::string_view name = trim(label.substr(0, id != kNotFound ? id : label.rfind(" (")));
  return name.starts_with("0x") ? std::string_view() : name;
}

bool is_apples_signpost(const Row& row) { return label_of(row.find("subsystem")).starts_with("com.apple."); }

void sort_samples(std::vector<StackSample>& samples) {
  const auto key = [](const StackSample& sample) { return std::pair(sample.time, sample.thread); };
  if (!std::ranges::is_sorted(samples, {}, key)) std::ranges::stable_sort(samples, {}, key);
  samples.erase(std::ranges::unique(samples, {}, key).begin(), samples.end());
}

}  // namespace

std::span<const std::string_view> ThreadRows::tables() { return kThreadTables; }

ProcessId ThreadRows::process(std::string_view name, std::int64_t pid) {
  const ProcessId id = threads_.process(pid);
  if (run.processes[id].name == 0) run.processes[id].name = run.strings.intern(name);
  return id;
}

ThreadId ThreadRows::thread_of(const Row& row, const Value* thread) {
  if (thread == nullptr || thread->type != "thread") return kNone;
  return thread->remembered(row, [&] {
    const Value* const tid = thread->part("tid");
    if (tid == nullptr) return kNone;
    const Value* const owner =
        thread->part("process") != nullptr ? thread->part("process") : row.find("process");
    auto [process_name, pid] = name_and_pid(label_of(owner));
    if (const Value* const stated = owner != nullptr ? owner->part("pid") : nullptr)
      pid = to_number<std::int64_t>(stated->text).value_or(pid);
    const ProcessId in = process(process_name, pid);
    const ThreadId id =
        threads_.thread(pid, static_cast<std::int64_t>(to_number<std::uint64_t>(tid->text).value_or(0)));
    const std::string_view name = thread_name_in(label_of(thread));
    if (run.threads[id].name == 0) run.threads[id].name = run.strings.intern(name);
    if (name == kMainThreadName) run.processes[in].main_thread = id;
    return id;
  });
}

void ThreadRows::add_slice(ThreadId thread, Interval span, std::string_view name) {
  if (thread == kNone) return;
  slices_.emplace_back(thread, span.start, span.end, run.strings.intern(name));
  note_end(span.end);
}

void ThreadRows::add_interval(ThreadId from, ThreadId to, Interval span, StringId name, bool is_apples) {
  if (from == kNone) return;
  if (from == to && !is_apples) return add_slice(from, span, run.strings[name]);
  async_slices_.emplace(span.start, span.end, run.threads[from].process, name);
  note_end(span.end);
}

void ThreadRows::add(const Row& row) {
  const std::string_view table = row.schema;
  if (table == "time-profile") return add_sample(row, by_time_);
  if (table == "cpu-profile") return add_sample(row, by_cycles_);
  if (table == "thread-state") return add_state(row);
  if (table == "syscall" || table == "fs-syscall") {
    std::string_view name = label_of(row.find("syscall") != nullptr ? row.find("syscall") : row.find("call"));
    for (const std::string_view kind : {"BSC_", "MSC_"}) take_prefix(name, kind);
    return add_call(row, kSystemCallSlice, name);
  }
  if (table == "os-signpost") return add_signpost(row);
  if (table == "os-signpost-interval") return add_signpost_interval(row);
  if (table == "runloop-events") return add_run_loop_event(row);
  if (table == "runloop-intervals") return add_run_loop_interval(row);
  if (table == "core-data-fetch")
    return add_call(row, kCoreDataSlice, trim(fmt::format("fetch {}", label_of(row.find("fetch-entity")))));
  if (table == "core-data-fault") return add_call(row, kCoreDataSlice, "fault");
  if (table == "core-data-save") return add_call(row, kCoreDataSlice, "save");
}

void ThreadRows::add_sample(const Row& row, std::vector<StackSample>& to) {
  const Nanos time = row.at("time").integer();
  const ThreadId thread = thread_of(row, row.find("thread"));
  if (thread == kNone) return;
  const Value* const weight = row.find("weight");
  const std::string_view state = label_of(row.find("thread-state"));
  // Instruments samples threads that wait too, if it is asked to.
  (state.empty() || state == "Running" ? to : run.profile.waits)
      .push_back({time, thread, backtraces_.stack_of(row, row.find("stack")),
                  weight != nullptr ? weight->integer() : 0});
  note_end(time);
}

void ThreadRows::add_state(const Row& row) {
  StateRow state = {.thread = thread_of(row, row.find("thread"))};
  if (state.thread == kNone || row.find("duration") == nullptr) return;
  state.span = span_of(row);
  set_state(label_of(row.find("state")), state);
  if (const Value* const core = row.find("core")) {
    if (const auto cpu = to_number<std::uint16_t>(core->text); cpu && *cpu < kMostCores) state.cpu = cpu;
  }
  if (state.state == ThreadState::kRunnable && state.flags == 0) {
    const Value* const note = row.find("note");
    const Value* waker = row.find("made-runnable-by-thread");
    if (waker == nullptr && note != nullptr) waker = note->part("thread");
    // An interrupt runs on whichever thread had the CPU, and the kernel's threads work for timers and
    // storage.
    const bool by_interrupt =
        contains(label_of(note), "interrupt") || contains(label_of(note), "timer expiration");
    state.waker = thread_of(row, waker);
    if (by_interrupt || (state.waker != kNone && run.processes[run.threads[state.waker].process].pid == 0)) {
      state.waker = kNone;
      state.flags = StateChange::kWokenByInterrupt;
    }
  }
  states_.push_back(state);
  note_end(state.span.end);
}

void ThreadRows::add_call(const Row& row, std::string_view prefix, std::string_view name) {
  const ThreadId thread = thread_of(row, row.find("thread"));
  // One that had not returned when the run ended has no duration.
  if (thread == kNone || row.find("duration") == nullptr) return;
  const Interval span = span_of(row);
  add_slice(thread, span, name_.assign(prefix).append(name));
  if (const StackId stack = backtraces_.stack_of(row, row.find("backtrace")); stack != kNone)
    run.profile.waits.push_back({span.start, thread, stack});
}

void ThreadRows::add_signpost(const Row& row) {
  const Nanos time = row.at("time").integer();
  const ThreadId thread = thread_of(row, row.find("thread"));
  if (thread == kNone) return;
  const std::string_view kind = label_of(row.find("event-type"));
  const StringId name = run.strings.intern(label_of(row.find("name")));
  if (kind != "Begin" && kind != "End")
    return add_interval(thread, thread, {time, time}, name, is_apples_signpost(row));
  name_.assign(label_of(row.find("subsystem"))).append("\n").append(label_of(row.find("category")));
  name_.append("\n").append(label_of(row.find("identifier")));
  // An id of this scope means something on its own thread only.
  if (label_of(row.find("scope")) == "Thread") name_.append("\n").append(std::to_string(thread));
  edges_[{run.threads[thread].process, name, run.strings.intern(name_)}].push_back(
      {time, kind == "Begin", thread, name, is_apples_signpost(row)});
}

void ThreadRows::add_signpost_interval(const Row& row) {
  if (row.find("duration") == nullptr) return;
  const ThreadId from =
      thread_of(row, row.find("start-thread") != nullptr ? row.find("start-thread") : row.find("thread"));
  const ThreadId to = row.find("start-thread") != nullptr ? thread_of(row, row.find("end-thread")) : from;
  add_interval(from, to, span_of(row), run.strings.intern(label_of(row.find("name"))),
               is_apples_signpost(row));
}

void ThreadRows::add_run_loop_event(const Row& row) {
  const Nanos time = row.at("timestamp").integer();
  const ThreadId thread = thread_of(row, row.find("thread"));
  if (thread == kNone) return;
  note_end(time);
  if (label_of(row.find("interval-type")) != "waiting_for_events") return;
  const StringId name = run.strings.intern(kRunLoopWaitSlice);
  edges_[{run.threads[thread].process, name, thread}].push_back(
      {time, row.at("event-type").text == "1", thread, name, false});
}

void ThreadRows::add_run_loop_interval(const Row& row) {
  const ThreadId thread = thread_of(row, row.find("thread"));
  if (row.find("duration") == nullptr) return;
  note_end(span_of(row).end);
  if (label_of(row.find("interval-type")) == "Waiting For Events")
    add_slice(thread, span_of(row), kRunLoopWaitSlice);
}

void ThreadRows::pair_edges() {
  for (auto& [key, edges] : edges_) {
    const auto identity = [](const Edge& edge) { return std::tuple(edge.time, edge.begins, edge.thread); };
    std::ranges::sort(edges, {}, identity);
    edges.erase(std::ranges::unique(edges, {}, identity).begin(), edges.end());
    std::vector<const Edge*> open;
    for (const Edge& edge : edges) {
      if (edge.begins) open.push_back(&edge);
      if (edge.begins || open.empty()) continue;
      add_interval(open.back()->thread, edge.thread, {open.back()->time, edge.time}, edge.name,
                   edge.is_apples);
      open.pop_back();
    }
  }
}

// Some exports call it after its program, or after the function that it started in.
void ThreadRows::find_main_threads() {
  for (Process& process : run.processes) {
    if (process.main_thread != kNone) continue;
    for (const ThreadId id : process.threads) {
      const Thread& thread = run.threads[id];
      const bool may_be = thread.name == process.name || run.strings[thread.name] == "main";
      if (may_be && (process.main_thread == kNone || thread.tid < run.threads[process.main_thread].tid))
        process.main_thread = id;
    }
  }
}

std::vector<Source> ThreadRows::finish() {
  pair_edges();
  std::ranges::sort(slices_);
  slices_.erase(std::ranges::unique(slices_).begin(), slices_.end());
  for (const auto& [thread, start, end, name] : slices_) threads_.add_slice(thread, {start, end, name});
  for (const auto& [start, end, process, name] : async_slices_)
    run.async_slices.push_back({start, end, process, name, name});
  find_main_threads();
  threads_.finish();
  add_thread_states(std::move(states_), run);

  Profile& profile = run.profile;
  profile.weight_unit = by_time_.empty() && !by_cycles_.empty() ? "cycles" : "ns";
  profile.samples = std::move(by_time_.empty() ? by_cycles_ : by_time_);
  sort_samples(profile.samples);
  sort_samples(profile.waits);
  std::vector<Source> sources;
  if (!profile.samples.empty()) sources.push_back(Source::kStacks);
  if (!run.sched_span.empty()) sources.push_back(Source::kScheduling);
  if (!slices_.empty() || !async_slices_.empty()) sources.push_back(Source::kSlices);
  return sources;
}

}  // namespace frameowl::xctrace
