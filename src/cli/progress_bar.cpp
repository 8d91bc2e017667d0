#include "cli/progress_bar.h"

#include <fmt/core.h>

#include <algorithm>
#include <string>

#include "cli/tell.h"

namespace frameowl::cli {

ProgressBar::~ProgressBar() {
  if (drawn_) show_status({});
}

void ProgressBar::show(std::uint64_t done, std::uint64_t total, std::uint64_t count, const Message& unit) {
  constexpr std::size_t kWidth = 30;
  if (!enabled_ || Clock::now() < next_draw_) return;
  next_draw_ = Clock::now() + std::chrono::milliseconds(100);
  drawn_ = true;
  const std::string bar =
      total == 0 ? ""
                 : fmt::format("[{:<{}}] ", std::string(std::min(done, total) * kWidth / total, '='), kWidth);
  show_status(say("Reading {}{} {}", bar, count, unit));
}

}  // namespace frameowl::cli
