#include <algorithm>
#include <map>
#include <utility>

#include "import/kdebug/parts.h"
#include "model/apple_slices.h"

namespace frameowl::kdebug {
namespace {

struct ThreadSlices {
  std::vector<Slice> slices;
  std::optional<Slice> call;
  std::optional<Nanos> fault;
  std::vector<Nanos> commits;
  bool has_called = false;
};

// From a file, or from the memory that the system has compressed.
bool brings_page_in(std::uint64_t kind) { return kind == 2 || (kind >= 7 && kind <= 10); }

void add_call(const Timed& timed, StringId name, const Run& run, ThreadSlices& thread) {
  if (timed.record->begins()) {
    thread.call = Slice{timed.time, kUnfinished, name};
  } else if (thread.call && thread.call->name == name) {
    thread.slices.push_back({thread.call->start, timed.time, name});
  } else if (!thread.has_called && run.capture.losses.empty()) {
    thread.slices.push_back({run.span.start, timed.time, name});
  }
  if (!timed.record->begins()) thread.call.reset();
  thread.has_called = true;
}

void add_async(const Slice& slice, ProcessId app, Run& run) {
  run.async_slices.push_back({slice.start, slice.end, app, slice.name, slice.name});
}

// One that does not fit inside the one before it cannot be the thread's own work.
void nest(std::vector<Slice>& slices, ThreadId id, ProcessId app, Run& run) {
  std::ranges::stable_sort(slices, [](const Slice& a, const Slice& b) {
    return a.start != b.start ? a.start < b.start : a.end > b.end;
  });
  Column<Slice>& nested = run.threads[id].slices;
  nested.reserve(slices.size());
  SliceId open = kNone;
  for (Slice slice : slices) {
    while (open != kNone && nested[open].end <= slice.start) open = nested[open].parent;
    if (open != kNone && slice.end > nested[open].end) {
      add_async(slice, app, run);
      continue;
    }
    slice.parent = open;
    open = nested.size();
    nested.push_back(slice);
  }
}

}  // namespace

void add_slices(const Capture& capture, const std::vector<Timed>& records, ThreadIndex& threads, Run& run) {
  std::map<ThreadId, ThreadSlices> all;
  std::map<const char*, StringId> names;
  for (const Timed& timed : records) {
    const Record& record = *timed.record;
    if (record.event() == kEventsLost) {
      for (auto& [id, thread] : all) {
        thread.call.reset();
        thread.fault.reset();
      }
    }
    const char* const call = name_of_call(record.event());
    if (call == nullptr && record.event() != kPageFault && record.event() != kCommit) continue;
    ThreadSlices& thread = all[threads[record.thread]];
    if (call != nullptr) {
      StringId& name = names[call];
      if (name == 0) name = run.strings.intern(std::string(kSystemCallSlice) + call);
      add_call(timed, name, run, thread);
    } else if (record.event() == kCommit) {
      if (record.begins()) thread.commits.push_back(timed.time);
    } else if (record.begins()) {
      thread.fault = timed.time;
    } else if (const std::optional<Nanos> from = std::exchange(thread.fault, std::nullopt);
               from && brings_page_in(record.arguments[3])) {
      thread.slices.push_back({*from, timed.time, run.strings.intern(kPageInSlice)});
    }
  }
  for (const Section& section : capture.sections) {
    if (section.span.end < std::max(section.span.start, run.span.start) || section.span.start >= run.span.end)
      continue;
    const Slice slice = {std::max(section.span.start, run.span.start),
                         std::min(section.span.end, run.span.end), run.strings.intern(section.name)};
    const ThreadId id = threads[section.thread];
    ThreadSlices& thread = all[id];
    // One that frames go on in, such as a download, only began and ended on this thread.
    const auto commits = std::ranges::lower_bound(thread.commits, slice.end) -
                         std::ranges::lower_bound(thread.commits, slice.start);
    id == kNone || commits > 1 ? add_async(slice, threads.app(), run) : thread.slices.push_back(slice);
  }
  all.erase(kNone);
  for (auto& [id, thread] : all) {
    if (thread.call) thread.slices.push_back({thread.call->start, run.span.end, thread.call->name});
    nest(thread.slices, id, threads.app(), run);
  }
  std::ranges::stable_sort(run.async_slices, {}, &AsyncSlice::start);
}

}  // namespace frameowl::kdebug
