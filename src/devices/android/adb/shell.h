#pragma once

#include <string>
#include <vector>

#include "devices/android/adb/phone.h"

namespace frameowl::devices::android {

// One long-lived `sh` on the phone, for one thread. After it has thrown, make a new one.
class Shell {
 public:
  explicit Shell(const Phone& phone);

  // Runs the commands one after another in a single round trip, within the phone's timeout. They get no
  // input, and variables last from one to the next.
  std::vector<Output> run_batch(const std::vector<std::string>& commands);
  Output run(const std::string& command) { return std::move(run_batch({command})[0]); }

 private:
  Output read_until_marker(const Deadline& deadline);

  WaitLimit wait_limit_;
  Process process_;
  // Follows each command on both streams. It is random, so that no output can hold it.
  std::string marker_;
};

}  // namespace frameowl::devices::android
