#pragma once

#include <map>
#include <tuple>
#include <vector>

#include "import/listed_threads.h"
#include "import/tools/event_records.h"

namespace frameowl::tools {

// Makes threads, slices and counters of Chrome's trace events, which come in any order.
class EventTracks {
 public:
  explicit EventTracks(Run& run) : run_(run), threads_(run) {}

  void add(const EventRecord& event);
  ThreadId thread_of(const EventRecord& record);
  void note_time(Nanos time) { span_ = {std::min(span_.start, time), std::max(span_.end, time)}; }
  // Sets the run's span, and its losses.
  void finish();

 private:
  // A begin or an end.
  struct Edge {
    Nanos time;
    StringId name;
    bool begins;
  };
  // The process, and a hash of the category and id.
  using AsyncKey = std::tuple<ProcessId, std::int64_t, std::int64_t>;

  void add_name(const EventRecord& event);
  void add_counters(const EventRecord& event, Nanos time);
  void add_budget(const EventRecord& event, Nanos time);
  void add_sample(std::int64_t pid, std::string_view name, CounterSample sample);
  std::vector<Slice> pair(std::vector<Edge>& edges) const;
  void add_async_slices();
  void choose_main_threads();

  Run& run_;
  ListedThreads threads_;
  std::map<ThreadId, std::vector<Edge>> edges_;
  std::map<AsyncKey, std::vector<Edge>> async_edges_;
  std::map<std::pair<std::int64_t, StringId>, std::size_t> counters_;
  Interval span_ = {kMaxTime, 0};
  std::uint64_t damaged_ = 0;
};

}  // namespace frameowl::tools
