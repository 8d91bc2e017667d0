#pragma once

#include <map>
#include <set>
#include <string_view>
#include <tuple>
#include <vector>

#include "import/listed_threads.h"
#include "import/xctrace/backtraces.h"
#include "import/xctrace/thread_states.h"

namespace frameowl::xctrace {

// The tables that tell of threads: samples, states, signposts, run loops, system calls and Core Data.
class ThreadRows {
 public:
  // The tables that add() reads.
  static std::span<const std::string_view> tables();

  void add(const Row& row);
  ProcessId process(std::string_view name, std::int64_t pid);
  // Returns the sources that had rows. The run's span then ends with the last of those.
  std::vector<Source> finish();

  Run run;

 private:
  // The process, and what the two ends of one interval have in common.
  using IntervalKey = std::tuple<ProcessId, StringId, StringId>;
  struct Edge {
    Nanos time;
    bool begins;
    ThreadId thread;
    StringId name;
    // Written by one of Apple's frameworks, so no section of the app.
    bool is_apples;
  };

  ThreadId thread_of(const Row& row, const Value* thread);
  void note_end(Nanos time) { run.span.end = std::max(run.span.end, time); }
  void add_slice(ThreadId thread, Interval span, std::string_view name);
  void add_interval(ThreadId from, ThreadId to, Interval span, StringId name, bool is_apples);

  void add_sample(const Row& row, std::vector<StackSample>& to);
  void add_state(const Row& row);
  void add_call(const Row& row, std::string_view prefix, std::string_view name);
  void add_signpost(const Row& row);
  void add_signpost_interval(const Row& row);
  void add_run_loop_event(const Row& row);
  void add_run_loop_interval(const Row& row);

  void pair_edges();
  void find_main_threads();

  ListedThreads threads_{run};
  Backtraces backtraces_{run};
  std::vector<StackSample> by_time_;
  std::vector<StackSample> by_cycles_;
  std::vector<StateRow> states_;
  std::map<IntervalKey, std::vector<Edge>> edges_;
  // Two tables may list one interval, so these are made unique.
  std::vector<std::tuple<ThreadId, Nanos, Nanos, StringId>> slices_;
  std::set<std::tuple<Nanos, Nanos, ProcessId, StringId>> async_slices_;
  std::string name_;
};

}  // namespace frameowl::xctrace
