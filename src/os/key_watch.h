#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <thread>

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
  std::shared_ptr<void> single_keys_;
  std::atomic<bool> stopped_ = false;
  std::thread thread_;
};

}  // namespace frameowl
