#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "model/live/recording.h"
#include "model/raw_event.h"

namespace frameowl::recording {

class Database;

bool looks_like_recording(std::string_view head);

// A .frameowl file as it was when opened, though it may still be being written. For one thread.
class Reader {
 public:
  explicit Reader(const std::string& path);
  ~Reader();

  const RecordingInfo& info() const { return info_; }
  // All but raw events, receipts and the bytes of attachments.
  Recording read_all() const;
  // Brings up to date what an earlier reader of this file gave. `read_until` is the last tick that has been
  // read, and is moved on.
  void read_on(Recording& recording, std::optional<Nanos>& read_until) const;
  // The ticks whose time is in the window, with their receipts.
  void for_each_tick(const std::function<void(const Tick&)>& visit, Interval window = {0, kMaxTime}) const;
  // Every raw event and tick, in the order in which the recorder met them.
  void for_each_entry(const std::function<void(const RawEvent&)>& on_event,
                      const std::function<void(const Tick&)>& on_tick) const;
  // The user's and the derived ones.
  std::vector<Mark> marks() const;
  std::vector<Attachment> attachments() const;
  std::string attachment_bytes(std::int64_t id) const;
  // Writes it as one whole file; a running recording is interrupted in the copy.
  void copy_to(const std::string& path) const;

 private:
  std::string path_;
  std::unique_ptr<Database> database_;
  RecordingInfo info_;
};

}  // namespace frameowl::recording
