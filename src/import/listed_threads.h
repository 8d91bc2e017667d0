#pragma once

#include <cstdint>
#include <map>
#include <utility>
#include <vector>

#include "model/run.h"

namespace frameowl {

// The threads of a file that lists each with its process. Unlike in Linux, a main thread's id is not its
// process's, and 0 is an id like any other.
class ListedThreads {
 public:
  static constexpr std::size_t kMaxThreads = 100'000;

  explicit ListedThreads(Run& run) : run_(run) {}

  ProcessId process(std::int64_t pid);
  ThreadId thread(std::int64_t pid, std::int64_t tid);
  // In any order.
  void add_slice(ThreadId thread, const Slice& slice) { slices_[thread].push_back(slice); }

  // Nests the slices; one that outlasts the slice in which it began becomes asynchronous. A process whose
  // main thread the file does not name gets an empty one.
  void finish();

 private:
  void nest(ThreadId thread);

  Run& run_;
  std::map<std::int64_t, ProcessId> processes_;
  std::map<std::pair<std::int64_t, std::int64_t>, ThreadId> threads_;
  std::vector<std::vector<Slice>> slices_;
};

}  // namespace frameowl
