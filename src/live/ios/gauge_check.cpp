#include "live/ios/gauge_check.h"

#include <utility>

namespace frameowl::metrics::ios {
namespace {

constexpr double kGaugeCeiling = 60;
// The gauge drops its fraction, and a frame at the edge of a window may count in the next one.
constexpr double kToleratedFps = 2;
constexpr double kToleratedShare = 0.1;
constexpr Nanos kLongestWindow = 2 * kSecond;
constexpr std::size_t kMostSwaps = 4096;
constexpr std::size_t kMostWindows = 128;

}  // namespace

void GaugeCheck::start_over(Nanos time) {
  from_ = std::max(from_, time);
  counted_.clear();
}

void GaugeCheck::add_swap(Nanos time) {
  if (swaps_.size() == kMostSwaps) {
    start_over(swaps_.front() + 1);
    swaps_.pop_front();
  }
  swaps_.push_back(time);
}

void GaugeCheck::add_gauge(Nanos arrival, const RawValue& stamp, double fps) {
  const double microseconds = stamp.number().value_or(-1);
  if (!(microseconds >= 0 && microseconds < 1e14)) return;
  const Nanos now = static_cast<Nanos>(microseconds) * kMicrosecond;
  const std::optional<Nanos> before = std::exchange(stamp_, now);
  if (!before || now <= *before || now - *before > kLongestWindow) {
    offset_ = arrival - now;
    return;
  }
  // The allowance follows two clocks that drift apart.
  offset_ = std::min(offset_ + (now - *before) / 1000, arrival - now);
  if (waiting_.size() == kMostWindows) waiting_.pop_front();
  waiting_.push_back(
      {{*before + offset_, now + offset_}, std::min(fps, kGaugeCeiling) * to_seconds(now - *before)});
}

void GaugeCheck::compare_until(Nanos time) {
  for (; !waiting_.empty() && waiting_.front().span.end <= time; waiting_.pop_front()) {
    Window window = waiting_.front();
    for (; !swaps_.empty() && swaps_.front() < window.span.end; swaps_.pop_front())
      window.swaps += swaps_.front() >= window.span.start ? 1 : 0;
    if (window.span.start < from_) continue;
    window.swaps = std::min(window.swaps, kGaugeCeiling * to_seconds(window.span.length()));
    if (counted_.size() == kMostWindows) counted_.pop_front();
    counted_.push_back(window);
    judge();
  }
}

void GaugeCheck::judge() {
  double seconds = 0;
  double gauge = 0;
  double swaps = 0;
  auto window = counted_.rbegin();
  for (; window != counted_.rend() && seconds < ios_events::kDisputeSeconds - 0.01; ++window) {
    seconds += to_seconds(window->span.length());
    gauge += window->gauge_frames;
    swaps += window->swaps;
  }
  if (seconds < ios_events::kDisputeSeconds - 0.01) return;
  const bool differ =
      std::abs(gauge - swaps) > kToleratedFps * seconds + kToleratedShare * std::max(gauge, swaps);
  if (std::exchange(disputed_, differ) == differ) return;
  if (differ) {
    projector_.mark(std::max<Nanos>(0, std::prev(window)->span.start), ios_events::kFramesDisputed,
                    say("The display's swaps give {:.0f} FPS, and Core Animation {:.0f}", swaps / seconds,
                        gauge / seconds)
                        .english());
  } else {
    projector_.mark(counted_.back().span.end, ios_events::kFramesAgree,
                    say("The display's swaps and Core Animation agree again").english());
    // The next dispute must not begin before this mark.
    counted_.clear();
  }
}

}  // namespace frameowl::metrics::ios
