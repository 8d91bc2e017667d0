#pragma once

#include <condition_variable>
#include <mutex>
#include <string>
#include <string_view>
#include <utility>

namespace frameowl::sim::android::sh {

// Between two stages that run at the same time. Like the kernel's, it makes its writer wait when it is full.
class Pipe {
 public:
  void write(std::string_view bytes) {
    std::unique_lock lock(mutex_);
    while (!bytes.empty()) {
      changed_.wait(lock, [&] { return held_.size() < kCapacity || closed_; });
      if (closed_) return;
      const std::string_view piece = bytes.substr(0, kCapacity - held_.size());
      held_ += piece;
      bytes.remove_prefix(piece.size());
      changed_.notify_all();
    }
  }

  // Empty once it is closed and drained.
  std::string read() {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [&] { return !held_.empty() || closed_; });
    changed_.notify_all();
    return std::exchange(held_, {});
  }

  // From either end.
  void close() {
    const std::scoped_lock lock(mutex_);
    closed_ = true;
    changed_.notify_all();
  }

 private:
  static constexpr std::size_t kCapacity = 64 << 10;

  std::mutex mutex_;
  std::condition_variable changed_;
  std::string held_;
  bool closed_ = false;
};

}  // namespace frameowl::sim::android::sh
