#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "model/live/tick.h"
#include "os/descriptor.h"

namespace frameowl::recording {

// RECORDING-live, which the writer keeps locked. It tells a running recording from one whose recorder died,
// and takes marks from other processes. They follow a line with the writer's pid.
class LiveFile {
 public:
  // Throws if another writer has it.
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
  Descriptor descriptor_;
  std::string unread_;
};

bool is_running(const std::string& recording);
// Of a running recording: "process 123", or "another process" if it could not tell.
std::string recorder_of(const std::string& recording);
std::vector<std::string> running_recordings(const std::filesystem::path& folder);
// False if the recording is not running.
bool send_mark(const std::string& recording, const Mark& mark);

}  // namespace frameowl::recording
