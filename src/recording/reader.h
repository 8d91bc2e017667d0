#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "model/live/recording.h"
#include "model/raw_event.h"

namespace frameowl::recording {

class Store;

bool looks_like_recording(std::string_view head);

// A .frameowl file as it was when opened, though it may still be being written. Nothing is written, to it
// or beside it. For one thread.
class Reader {
 public:
  explicit Reader(const std::string& path);
  ~Reader();

  const RecordingInfo& info() const { return info_; }
  // All but raw events, receipts and the bytes of attachments. Damage is in Recording::damaged, or is thrown.
  Recording read_all() const;
  // Brings up to date what an earlier reader of this file gave. `progress` is empty at first, and is
  // moved on.
  void read_on(Recording& recording, std::optional<std::int64_t>& progress) const;
  // The ticks whose time is in the window, with their receipts.
  void for_each_tick(const std::function<void(const Tick&)>& visit, Interval window = {0, kMaxTime}) const;
  // Every raw event and tick, in the order in which the recorder met them. Throws at damage.
  void for_each_entry(const std::function<void(const RawEvent&)>& on_event,
                      const std::function<void(const Tick&)>& on_tick) const;
  // The user's and the derived ones.
  std::vector<Mark> marks() const { return read_all().marks; }
  std::vector<Attachment> attachments() const;
  std::string attachment_bytes(std::int64_t id) const;
  // Writes it as one whole file; a running recording is interrupted in the copy.
  void copy_to(const std::string& path) const;
  // The same as a SQLite database, for other programs.
  void copy_as_tables(const std::string& path) const;

 private:
  std::string path_;
  std::unique_ptr<Store> store_;
  RecordingInfo info_;
};

}  // namespace frameowl::recording
