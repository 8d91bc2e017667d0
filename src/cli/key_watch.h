#pragma once

#include <termios.h>

#include <functional>
#include <memory>
#include <optional>
#include <thread>

#include "devices/wire/deadline.h"

namespace frameowl::cli {

// Calls `pressed`, on a thread of its own, for each key at the terminal and for whatever a pipe brings.
class KeyWatch {
 public:
  // False for a file, and for a terminal that belongs to another job.
  static bool possible();

  explicit KeyWatch(std::function<void()> pressed);
  ~KeyWatch();

 private:
  void listen(const std::function<void()>& pressed) const;

  std::optional<termios> terminal_before_;
  std::shared_ptr<devices::Cancellation> stop_ = std::make_shared<devices::Cancellation>();
  std::thread thread_;
};

}  // namespace frameowl::cli
