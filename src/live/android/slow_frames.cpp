#include "live/android/slow_frames.h"

#include <algorithm>
#include <utility>

namespace frameowl::metrics::android {
namespace {

// A frame can be counted one poll before it is seen on the screen.
constexpr Nanos kLongestUnclaimed = 2 * kSecond;
constexpr Nanos kShortestSlowFrame = 20 * kMillisecond;
constexpr std::size_t kMostUnclaimed = 1024;
// Totals that grow faster have had an earlier process's added to them.
constexpr double kMostFramesPerSecond = 500;
// The bucket of 150 ms begins at 137.
constexpr Nanos kBucketSlack = 15 * kMillisecond;
// A frame is begun up to so many refreshes before the one before it is shown.
constexpr Nanos kDeepestPipeline = 4;

}  // namespace

void SlowFrames::read(Nanos asked, dumpsys::FrameHistogram histogram) {
  std::erase_if(frames_, [&](const Frame& frame) { return asked - frame.counted > kLongestUnclaimed; });
  // One that failed changes no total.
  is_sound_ = totals_ && !histogram.empty();
  if (totals_ && histogram.empty()) return;
  std::optional<dumpsys::FrameHistogram> before = std::exchange(totals_, std::move(histogram));
  const double seconds = to_seconds(asked - std::exchange(asked_, asked));
  if (!before) return;
  double added = 0;
  for (const auto& [ms, count] : *totals_) {
    is_sound_ &= count >= (*before)[ms];
    added += static_cast<double>(count - (*before)[ms]);
  }
  is_sound_ &= added <= kMostFramesPerSecond * (seconds + 1);
  for (auto bucket = totals_->begin(); is_sound_ && bucket != totals_->end(); ++bucket) {
    const auto next = std::next(bucket);
    const Interval length = {bucket->first * kMillisecond,
                             next == totals_->end() ? kMaxTime : next->first * kMillisecond};
    if (length.end <= kShortestSlowFrame) continue;
    const auto count = static_cast<std::size_t>(bucket->second - (*before)[bucket->first]);
    frames_.insert(frames_.end(), std::min(count, kMostUnclaimed), {length, asked});
  }
  if (frames_.size() > kMostUnclaimed) frames_.erase(frames_.begin(), frames_.end() - kMostUnclaimed);
}

bool SlowFrames::take(Nanos interval, Nanos refresh_period) {
  auto best = frames_.end();
  for (auto frame = frames_.begin(); frame != frames_.end(); ++frame) {
    const bool fits = frame->length.end > interval - refresh_period &&
                      frame->length.start <= interval + kDeepestPipeline * refresh_period + kBucketSlack;
    if (fits && (best == frames_.end() || frame->length.start < best->length.start)) best = frame;
  }
  if (best == frames_.end()) return false;
  frames_.erase(best);
  return true;
}

}  // namespace frameowl::metrics::android
