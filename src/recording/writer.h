#pragma once

#include <memory>
#include <string>

#include "model/live/recording.h"
#include "model/raw_event.h"

namespace frameowl::recording {

// Writes a .frameowl file. What has been committed survives the death of the process. For one thread.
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
  void attach(const Attachment& attachment, std::string_view bytes);
  void commit();
  void finish(const RecordingInfo& info);

 private:
  class File;
  std::unique_ptr<File> file_;
};

}  // namespace frameowl::recording
