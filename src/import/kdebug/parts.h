#pragma once

#include <unordered_map>

#include "import/kdebug/capture.h"
#include "model/run.h"

// The steps of run_of(). Each reads the records that concern it.
namespace frameowl::kdebug {

// Makes a run's threads and processes as they are first named.
class ThreadIndex {
 public:
  ThreadIndex(const Capture& capture, Run& run);

  // kNone for 0 and for an idle thread.
  ThreadId operator[](std::uint64_t id);
  ProcessId app() const { return 0; }

 private:
  ProcessId process_of(std::int64_t pid);

  const Capture& capture_;
  Run& run_;
  std::unordered_map<std::uint64_t, ThreadId> threads_;
  std::unordered_map<std::int64_t, ProcessId> processes_;
};

// A record with its time. Those outside the capture's span are left out.
struct Timed {
  Nanos time = 0;
  const Record* record = nullptr;
};

// In this order. The first also notes the losses.
void add_scheduling(const std::vector<Timed>& records, ThreadIndex& threads, Run& run);
void add_slices(const Capture& capture, const std::vector<Timed>& records, ThreadIndex& threads, Run& run);
void add_stacks(const Capture& capture, const std::vector<Timed>& records, ThreadIndex& threads, Run& run);
void add_frames(const Capture& capture, const std::vector<Timed>& records, Run& run);

}  // namespace frameowl::kdebug
