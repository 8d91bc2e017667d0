#pragma once

#include <chrono>
#include <cstdint>

#include "base/message.h"
#include "os/terminal.h"

namespace frameowl::cli {

// Appears on standard error, if that is a terminal, once the work has taken a moment. Leaves no trace.
class ProgressBar {
 public:
  ProgressBar() = default;
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar();

  // `total` is 0 if unknown.
  void show_bytes(std::uint64_t done, std::uint64_t total) {
    show(done, total, done / 1'000'000, megabytes_);
  }
  void show_files(std::uint64_t done, std::uint64_t total) { show(done, total, done, files_); }

 private:
  using Clock = std::chrono::steady_clock;

  void show(std::uint64_t done, std::uint64_t total, std::uint64_t count, const Message& unit);

  const Message megabytes_ = "MB";
  const Message files_ = say("files");
  bool enabled_ = is_terminal(stderr);
  bool drawn_ = false;
  Clock::time_point next_draw_ = Clock::now() + std::chrono::milliseconds(300);
};

}  // namespace frameowl::cli
