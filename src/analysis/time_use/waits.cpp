#include <algorithm>
#include <map>

#include "analysis/apple/wait_kinds.h"
#include "analysis/causes/critical_path.h"
#include "analysis/frames/contention.h"
#include "analysis/time_use/parts.h"
#include "base/text.h"

namespace frameowl::time_use {
namespace {

// Says whether it counted: one that lies across lost events may have been paired wrongly.
bool count_wait(const Subject& subject, const Work& whole, Waits& waits) {
  const Work wait = {whole.thread, whole.span.clipped_to(subject.window)};
  if (subject.view.has_hole(wait.span)) return false;
  if (waits.count++ == 0 || wait.span.length() > waits.longest.span.length()) waits.longest = wait;
  waits.total += wait.span.length();
  if (subject.view.trace.is_main_thread(wait.thread)) waits.on_main_thread += wait.span.length();
  return true;
}

template <class Key>
void list_waits(std::map<Key, Waits>& by_key, std::vector<Waits>& list, Measured& count, Measured& ms) {
  Waits all;
  for (auto& [key, waits] : by_key) {
    all.count += waits.count;
    all.total += waits.total;
    if (waits.count > 0) list.push_back(std::move(waits));
  }
  std::ranges::stable_sort(list, std::greater(), &Waits::total);
  count = static_cast<double>(all.count);
  ms = to_ms(all.total);
}

// "IFoo::bar", from "AIDL::java::IFoo::bar::server" or "HIDL::IFoo::bar::client".
std::string_view method_in(const TraceView& view, const Slice& slice) {
  if (view.names[slice].role != SliceRole::kBinder) return {};
  std::string_view name = view.trace.strings[slice.name];
  if (!take_prefix(name, "AIDL::") && !take_prefix(name, "HIDL::")) return {};
  for (const std::string_view backend : {"java::", "cpp::", "ndk::", "rust::"}) take_prefix(name, backend);
  return name.substr(0, name.rfind("::"));
}

std::string_view method_of(const TraceView& view, const Thread& caller, const BinderCall& call) {
  if (!view.names.has(SliceRole::kBinder)) return {};
  if (call.server != kNone) {
    const Thread& server = view.trace.threads[call.server];
    const SliceId first = server.first_slice_from(call.waited.start);
    if (first < server.slices.size() && server.slices[first].start < call.waited.end) {
      if (const std::string_view method = method_in(view, server.slices[first]); !method.empty())
        return method;
    }
  }
  // A binder thread's "::server" slice names the call that it serves, and not the one that it makes.
  const SliceId around = caller.slice_at(call.waited.start);
  if (around == kNone || !view.trace.strings[caller.slices[around].name].ends_with("::client")) return {};
  return method_in(view, caller.slices[around]);
}

bool asks_for(const Run& run, std::string_view category) {
  return std::ranges::count(run.capture.atrace_categories, category) > 0;
}

StringId own_section_around(const TraceView& view, const PathSpan& span) {
  const Thread& thread = view.trace.threads[span.thread];
  for (SliceId id = span.slice; id != kNone; id = thread.slices[id].parent) {
    if (view.names[thread.slices[id]].is_own) return view.names[thread.slices[id]].label;
  }
  return 0;
}

// An iPhone's thread states do not tell storage from any other wait, but its system calls do.
void add_main_thread_file_calls(const Subject& subject, TimeUse& use) {
  const Run& run = subject.view.trace;
  bool has_calls = false;
  for (const ThreadId id : subject.threads) {
    Nanos counted_until = 0;
    for (const Slice& slice : run.threads[id].slices) {
      const std::optional<apple::WaitKind> kind = apple::kind_of_slice(run, slice);
      has_calls |= kind.has_value();
      if (!kind || kind->cause != Cause::kIo || !run.is_main_thread(id) || !slice.finished()) continue;
      if (slice.start < counted_until || !slice.interval().overlaps(subject.window)) continue;
      counted_until = slice.end;
      count_wait(subject, {id, slice.interval()}, use.main_thread_io);
    }
  }
  use.main_thread_io_ms =
      has_calls ? to_ms(use.main_thread_io.total) : Measured::missing("source-not-recorded");
}

}  // namespace

void add_binder_calls(const Subject& subject, TimeUse& use) {
  const Run& run = subject.view.trace;
  const auto made_calls = [](const Thread& thread) { return !thread.binder_calls.empty(); };
  if (std::ranges::none_of(run.threads, made_calls)) return;
  std::map<std::pair<std::string_view, std::string_view>, Waits> by_method;
  for (const ThreadId id : subject.threads) {
    for (const BinderCall& call : run.threads[id].binder_calls) {
      if (!call.waited.overlaps(subject.window)) continue;
      const ProcessId process = call.server != kNone ? run.threads[call.server].process : kNone;
      const std::string_view server = process != kNone ? run.process_name(process) : "";
      const std::string_view method = method_of(subject.view, run.threads[id], call);
      Waits& waits = by_method[{server, method}];
      if (waits.count == 0) waits = {std::string(server), std::string(method)};
      count_wait(subject, {id, call.waited}, waits);
    }
  }
  list_waits(by_method, use.binder, use.binder_calls, use.binder_ms);
}

void add_locks_and_collections(const Subject& subject, TimeUse& use) {
  const TraceView& view = subject.view;
  const bool has_runtime = asks_for(view.trace, "dalvik") || view.names.has(SliceRole::kGc);
  if (!has_runtime && !view.names.has(SliceRole::kLock)) return;
  std::map<std::string, Waits> by_owner;
  for (const ThreadId id : subject.threads) {
    for (const Slice& slice : view.trace.threads[id].slices) {
      const SliceRole role = view.names[slice].role;
      if (role != SliceRole::kLock && role != SliceRole::kGc) continue;
      if (!slice.finished() || !slice.interval().overlaps(subject.window)) continue;
      const std::string_view name = view.trace.strings[slice.name];
      if (role == SliceRole::kGc && name.ends_with(" GC"))
        count_wait(subject, {id, slice.interval()}, use.collections);
      if (!name.starts_with("monitor contention")) continue;
      const Contention contention = contention_of(name);
      const std::string owner = without_numbers(contention.owner_thread);
      Waits& waits = by_owner[contention.held_in.empty() ? owner : contention.held_in];
      const Work wait = {id, slice.interval()};
      if (count_wait(subject, wait, waits) && waits.longest.span == wait.span.clipped_to(subject.window)) {
        waits.party = owner;
        waits.place = contention.held_in;
      }
    }
  }
  // Waits for native mutexes are written without the runtime's slices.
  if (!has_runtime && by_owner.empty()) return;
  list_waits(by_owner, use.locks, use.lock_waits, use.lock_wait_ms);
  use.gc_runs = static_cast<double>(use.collections.count);
  use.gc_ms = to_ms(use.collections.total);
}

// Each wait in the kernel is judged as it would be in an incident.
void add_main_thread_io(const Subject& subject, TimeUse& use) {
  const Run& run = subject.view.trace;
  if (run.capture.is_apple) return add_main_thread_file_calls(subject, use);
  if (use.scheduling_seen == 0) return;
  CriticalPath blocked;
  for (const ThreadId id : subject.threads) {
    if (!run.is_main_thread(id)) continue;
    const std::span<const StateChange> states = run.threads[id].states_from(subject.window.start);
    for (std::size_t at = 0; at + 1 < states.size() && states[at].start < subject.window.end; ++at) {
      if (states[at].state == ThreadState::kBlocked)
        blocked.legs.push_back(
            {id, Interval{states[at].start, states[at + 1].start}.clipped_to(subject.window)});
    }
  }
  std::map<StringId, Nanos> by_section;
  const PathWalker walker = walk_path(subject.view, blocked);
  for (const PathSpan& span : walker.spans) {
    if (span.cause == Cause::kIo && count_wait(subject, {span.thread, span.time}, use.main_thread_io))
      by_section[own_section_around(subject.view, span)] += span.time.length();
  }
  for (const auto& [label, time] : by_section) {
    if (subject.may_have_own && time > use.main_thread_io.total / 2)
      use.main_thread_io.place = subject.view.names.text_of(label);
  }
  use.main_thread_io_ms = to_ms(use.main_thread_io.total);
}

}  // namespace frameowl::time_use
