#pragma once

#include <memory>
#include <string>

#include "model/live/recording.h"
#include "model/raw_event.h"
#include "recording/live_file.h"

namespace frameowl::recording {

// Throws what a Writer would for a path that is taken, so that this is known before a phone is touched.
void require_free_path(const std::string& path, bool replace);
// With what a recorder may have left beside it.
void remove_recording(const std::string& path);

// Writes a .frameowl file. What has been committed is in that one file, and survives the death of the process
// and a full disk. For one thread.
class Writer {
 public:
  // Refuses an existing file unless told to replace it, and one that is being written always.
  Writer(const std::string& path, const RecordingInfo& info, bool replace);
  // Without finish(), leaves the file as interrupted.
  ~Writer();

  void add(const RawEvent& event);
  void add(const Tick& tick);
  // One of the user's; the derived ones come with their tick.
  void add(const Mark& mark);
  // Returns the attachment's id: the one that it has, if that is higher than all before it.
  std::int64_t attach(const Attachment& attachment, std::string_view bytes);
  void update(const RecordingInfo& info);
  void commit();
  // Stores `info` as finished, unless it says interrupted. Nothing may follow.
  void finish(const RecordingInfo& info);

  LiveFile& live_file() { return *live_file_; }

 private:
  class File;
  std::unique_ptr<LiveFile> live_file_;
  std::unique_ptr<File> file_;
};

}  // namespace frameowl::recording
