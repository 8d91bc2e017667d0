#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "base/message.h"
#include "model/live/tick.h"
#include "recording/block_file.h"

namespace frameowl::recording {

// How other processes reach a running recording. They put marks in RECORDING-live, which exists only until
// the recorder has taken them.
class LiveFile {
 public:
  explicit LiveFile(const std::string& recording);
  LiveFile(const LiveFile&) = delete;
  LiveFile& operator=(const LiveFile&) = delete;
  ~LiveFile();

  // Lists the recording in `folder`, for running_recordings().
  void announce(const std::filesystem::path& folder);
  // Those sent since the last call, with their times on the host's steady clock.
  std::vector<Mark> take_marks();

 private:
  std::filesystem::path recording_;
  std::filesystem::path announcement_;
};

// Of a running recording, as in "process 123".
Message recorder_of(const std::string& recording);
std::vector<std::string> running_recordings(const std::filesystem::path& folder);
// False if the recording is not running.
bool send_mark(const std::string& recording, const Mark& mark);

}  // namespace frameowl::recording
