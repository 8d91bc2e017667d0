#include "base/formulas/pacing.h"

#include <cstdlib>
#include <utility>

namespace frameowl {

JankClass classify_jank(Nanos frame_time, Nanos previous_three) {
  // In integers, because the limits (1, 2 and 3 frames of film) fall on multiples of common refresh periods.
  if (frame_time <= 2 * previous_three / 3 || frame_time <= kSecond / 24) return JankClass::kSmooth;
  if (frame_time <= kSecond / 12) return JankClass::kSmallJank;
  return frame_time <= kSecond / 8 ? JankClass::kJank : JankClass::kBigJank;
}

std::optional<JankClass> JankJudge::judge(std::optional<Nanos> frame_time) {
  if (frame_time.value_or(0) <= 0) {
    known_ = 0;
    return std::nullopt;
  }
  std::optional<JankClass> found;
  if (known_ == kHistory) found = classify_jank(*frame_time, recent_[0] + recent_[1] + recent_[2]);
  recent_ = {std::min(*frame_time, kMaxTime / 4), recent_[0], recent_[1]};
  known_ = std::min(known_ + 1, kHistory);
  return found;
}

void PacingMeter::add(std::optional<Nanos> frame_time) {
  const std::optional<Nanos> before = judge_.last_frame_time();
  const std::optional<JankClass> found = judge_.judge(frame_time);
  if (frame_time.value_or(0) <= 0) return;
  drawing_time_ = std::min(kMaxTime, drawing_time_ + *frame_time);
  times_ms_.push_back(to_ms(*frame_time));
  if (before) {
    changes_ms_ += to_ms(std::abs(*frame_time - *before));
    ++changes_;
  }
  if (found) ++by_class_[static_cast<std::size_t>(*found)];
  if (found >= JankClass::kJank) jank_ms_ += to_ms(*frame_time);
}

Pacing PacingMeter::result(std::size_t enough) && {
  const Measured too_few = Measured::missing("too-few-values");
  const std::size_t count = times_ms_.size();
  Pacing pacing = {
      drawing_time_, Distribution(std::move(times_ms_)), too_few, too_few, too_few, too_few, too_few, too_few,
      too_few};
  if (count >= std::max<std::size_t>(enough, 1)) {
    pacing.fps = static_cast<double>(count) / to_seconds(drawing_time_);
    pacing.fps_low_1pct = 1000 / *pacing.frame_time_ms.mean_of_largest((count + 99) / 100);
    if (changes_ > 0) pacing.jitter_ms = changes_ms_ / changes_;
  }
  const auto [smooth, small, jank, big] = by_class_;
  if (smooth + small + jank + big == 0) return pacing;
  pacing.small_jank = small + jank + big;
  pacing.jank = jank + big;
  pacing.big_jank = big;
  pacing.stutter_percent = 100 * jank_ms_ / to_ms(drawing_time_);
  return pacing;
}

Pacing measure_pacing(std::span<const Segment> segments) {
  PacingMeter meter;
  for (const Segment& times : segments) {
    meter.add(std::nullopt);
    for (const Nanos time : times) meter.add(time);
  }
  return std::move(meter).result();
}

}  // namespace frameowl
