#pragma once

#include <functional>
#include <memory>
#include <thread>

#include "os/deadline.h"

namespace frameowl {

// Calls `pressed`, on a thread of its own, for each key at the terminal and for whatever a pipe brings.
class KeyWatch {
 public:
  // False for a file, and for a terminal that belongs to another job.
  static bool possible();

  explicit KeyWatch(std::function<void()> pressed);
  ~KeyWatch();

 private:
  void listen(const std::function<void()>& pressed) const;

  // Puts the terminal back as it was.
  std::function<void()> restore_ = [] {};
  std::shared_ptr<Cancellation> stop_ = std::make_shared<Cancellation>();
  std::thread thread_;
};

}  // namespace frameowl
