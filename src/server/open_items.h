#pragma once

#include <functional>
#include <list>
#include <memory>
#include <mutex>
#include <optional>
#include <string>

#include "analysis/analyze.h"
#include "app/library/library.h"
#include "app/trends/trends.h"

namespace frameowl::server {

// Refuses an item of another kind.
void require_recording(const library::Item& item);

// A file in memory. Any thread may read it.
class OpenItem {
 public:
  OpenItem(library::Item item, Run run) : item_(std::move(item)), run_(std::move(run)) {}

  const std::string& name() const { return item_.name; }

  // Whether the user has changed nothing that it shows since it was read.
  bool is_as(const library::Item& item) const {
    return item.name == item_.name && item.target_fps() == item_.target_fps() &&
           item.renamed_marks == item_.renamed_marks;
  }
  const Run& run() const { return run_; }
  // Refuses a file of another kind.
  const Run& recording() const;
  // Of all of it, made on first use. The frames of a recording are not listed.
  const Analysis& analysis() const;
  // Of one app, or of a range. Empty where they leave nothing out.
  std::optional<Analysis> analysis_of(const std::string& app, std::optional<Nanos> from,
                                      std::optional<Nanos> to) const;
  AnalysisOptions options() const;

 private:
  library::Item item_;
  Run run_;
  mutable std::mutex analyzing_;
  mutable std::optional<Analysis> analysis_;
};

// Keeps the files that were last looked at in memory, so that a zoom need not read them again.
class OpenItems {
 public:
  OpenItems(library::Library& library, const compare::Trends& trends) : library_(library), trends_(trends) {}

  // Refuses an id that the library does not have.
  library::Item item(const std::string& id) const;
  // Also takes the id of a trace inside a recording. A running recording is read anew each time.
  std::shared_ptr<const OpenItem> open(const std::string& id);
  // Calls `look` with a recording, and refuses an item of another kind. Of a running one, only what is new
  // is read.
  void look_at_recording(const std::string& id, const std::function<void(const Run&)>& look);
  // One that has just been read anyway.
  void remember(const library::Item& item, std::shared_ptr<const OpenItem> opened);
  // Refuses a number that the recording does not have.
  std::string attachment_bytes(const library::Item& item, const std::string& number) const;

 private:
  struct Growing {
    Recording recording;
    std::optional<Nanos> read_until;
  };

  struct Slot {
    std::string id;
    std::int64_t bytes = 0;
    std::mutex reading;
    std::shared_ptr<const OpenItem> opened;
    // In its place, while it is being recorded.
    Growing growing;
  };

  std::shared_ptr<Slot> slot_for(const std::string& id, std::int64_t bytes);

  library::Library& library_;
  const compare::Trends& trends_;
  std::mutex mutex_;
  // The latest first.
  std::list<std::shared_ptr<Slot>> slots_;
};

}  // namespace frameowl::server
