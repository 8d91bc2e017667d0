#pragma once

#include <deque>
#include <optional>
#include <string>
#include <vector>

#include "analysis/result/analysis.h"
#include "model/run.h"

namespace frameowl::query {

// A run to ask about. It outlives the database.
struct File {
  std::string name;
  const Run* run = nullptr;
  // Null to have it made when a query first needs it.
  const Analysis* analysis = nullptr;
};

// Slices that belong to a process, or to the device, rather than to a thread.
struct Lane {
  enum class Kind : std::uint8_t { kAsync, kActualFrames, kExpectedFrames };
  struct Entry {
    Interval span;
    StringId name = 0;
    // One of these, for a frame.
    const SurfaceFrame* surface = nullptr;
    const DisplayFrame* display = nullptr;
  };

  Kind kind = Kind::kAsync;
  ProcessId process = kNone;
  std::string_view name;
  // Sorted by start.
  std::vector<Entry> entries;
};

// One file as the tables see it. Its ids follow those of the file before it, so a join needs no `file`.
class Input {
 public:
  // The names that slices have only in SQL come after those of the run.
  enum ExtraName : StringId { kBinderCall, kBinderReply };

  Input(File file, Input* before, unsigned threads);

  const Run& run() const { return *file_.run; }
  const std::string& name() const { return file_.name; }
  const Analysis& analysis();
  const std::vector<Lane>& lanes() const { return lanes_; }

  StringId id_of(ExtraName name) const { return static_cast<StringId>(run().strings.size()) + name; }
  std::size_t text_count() const { return run().strings.size() + extra_names_.size(); }
  std::string_view text(StringId id) const {
    return id < run().strings.size() ? run().strings[id] : extra_names_[id - run().strings.size()];
  }

  // As in trace_processor, the idle task is the first process and the first thread.
  std::int64_t idle_utid() const { return first_utid_; }
  std::int64_t idle_upid() const { return first_upid_; }
  std::optional<std::int64_t> utid(ThreadId thread) const;
  std::optional<std::int64_t> upid(ProcessId process) const;
  std::int64_t ucpu(std::size_t cpu) const { return first_cpu_ + static_cast<std::int64_t>(cpu); }
  std::int64_t track_of_thread(std::size_t thread) const;
  std::int64_t track_of_lane(std::size_t lane) const { return track_of_thread(run().threads.size() + lane); }
  std::int64_t track_of_counter(std::size_t counter) const { return track_of_lane(lanes_.size() + counter); }
  std::int64_t incident_id(std::size_t app, std::size_t incident);

 private:
  void make_lanes();

  File file_;
  Input* before_;
  unsigned threads_;
  // Of each app, and then of the next file. Empty until it is needed.
  std::vector<std::int64_t> first_incidents_;
  std::optional<Analysis> analysis_;
  std::deque<std::string> extra_names_ = {"binder transaction", "binder reply"};
  std::vector<Lane> lanes_;
  std::int64_t first_upid_ = 0;
  std::int64_t first_utid_ = 0;
  std::int64_t first_cpu_ = 0;
  std::int64_t first_track_ = 0;
};

}  // namespace frameowl::query
