#include "import/listed_threads.h"

#include <algorithm>

#include "base/error.h"

namespace frameowl {
namespace {

void check_thread_count(std::size_t count) {
  if (count <= ListedThreads::kMaxThreads) return;
  throw Error(Error::Kind::kInput,
              say("has more than the limit of {} threads or processes", ListedThreads::kMaxThreads),
              say("Record only the app, or a shorter run."));
}

}  // namespace

ProcessId ListedThreads::process(std::int64_t pid) {
  const auto [entry, is_new] = processes_.try_emplace(pid, run_.processes.size());
  if (is_new) {
    check_thread_count(processes_.size());
    run_.processes.push_back({.pid = pid});
  }
  return entry->second;
}

ThreadId ListedThreads::thread(std::int64_t pid, std::int64_t tid) {
  const auto [entry, is_new] = threads_.try_emplace({pid, tid}, run_.threads.size());
  if (is_new) {
    check_thread_count(threads_.size());
    const ProcessId owner = process(pid);
    run_.threads.push_back({tid, owner});
    run_.processes[owner].threads.push_back(entry->second);
    slices_.emplace_back();
  }
  return entry->second;
}

void ListedThreads::nest(ThreadId thread) {
  std::vector<Slice> listed = std::move(slices_[thread]);
  std::ranges::stable_sort(listed, [](const Slice& a, const Slice& b) {
    return a.start != b.start ? a.start < b.start : a.end > b.end;
  });
  Column<Slice>& slices = run_.threads[thread].slices;
  slices.reserve(listed.size());
  SliceId parent = kNone;
  for (Slice slice : listed) {
    while (parent != kNone && slices[parent].end <= slice.start && slices[parent].end < slice.end)
      parent = slices[parent].parent;
    if (parent != kNone && slices[parent].end < slice.end) {
      run_.async_slices.push_back(
          {slice.start, slice.end, run_.threads[thread].process, slice.name, slice.name});
      continue;
    }
    slice.parent = parent;
    parent = slices.size();
    slices.push_back(slice);
  }
}

void ListedThreads::finish() {
  for (ThreadId thread = 0; thread < slices_.size(); ++thread) nest(thread);
  std::ranges::stable_sort(run_.async_slices, {}, &AsyncSlice::start);
  if (run_.threads.empty()) return;
  for (ProcessId id = 0; id < run_.processes.size(); ++id) {
    Process& process = run_.processes[id];
    if (process.main_thread != kNone) continue;
    process.main_thread = run_.threads.size();
    process.threads.push_back(process.main_thread);
    run_.threads.push_back({0, id});
  }
}

}  // namespace frameowl
