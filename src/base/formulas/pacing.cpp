#include "base/formulas/pacing.h"

#include <cstdlib>

namespace frameowl {
namespace {

constexpr std::size_t kJankHistory = 3;

void count_janks(std::span<const Segment> segments, Pacing& pacing) {
  std::size_t judged = 0;
  double small_janks = 0;
  double janks = 0;
  double big_janks = 0;
  double jank_ms = 0;
  for (const Segment& times : segments) {
    for (std::size_t i = kJankHistory; i < times.size(); ++i, ++judged) {
      const JankClass found = classify_jank(times[i], times[i - 1] + times[i - 2] + times[i - 3]);
      small_janks += found >= JankClass::kSmallJank ? 1 : 0;
      janks += found >= JankClass::kJank ? 1 : 0;
      big_janks += found >= JankClass::kBigJank ? 1 : 0;
      jank_ms += found >= JankClass::kJank ? to_ms(times[i]) : 0;
    }
  }
  if (judged == 0) return;
  pacing.small_jank = small_janks;
  pacing.jank = janks;
  pacing.big_jank = big_janks;
  pacing.stutter_percent = 100 * jank_ms / to_ms(pacing.drawing_time);
}

}  // namespace

JankClass classify_jank(Nanos frame_time, Nanos previous_three) {
  // In integers, because the limits (1, 2 and 3 frames of film) fall on multiples of common refresh periods.
  if (frame_time <= 2 * previous_three / 3 || frame_time <= kSecond / 24) return JankClass::kSmooth;
  if (frame_time <= kSecond / 12) return JankClass::kSmallJank;
  return frame_time <= kSecond / 8 ? JankClass::kJank : JankClass::kBigJank;
}

Pacing measure_pacing(std::span<const Segment> segments) {
  const Measured too_few = Measured::missing("too-few-values");
  Pacing pacing = {0, {}, too_few, too_few, too_few, too_few, too_few, too_few, too_few};
  std::vector<double> times_ms;
  double changes_ms = 0;
  double changes = 0;
  for (const Segment& times : segments) {
    for (std::size_t i = 0; i < times.size(); ++i) {
      pacing.drawing_time = std::min(kMaxTime, pacing.drawing_time + times[i]);
      times_ms.push_back(to_ms(times[i]));
      if (i == 0) continue;
      changes_ms += to_ms(std::abs(times[i] - times[i - 1]));
      ++changes;
    }
  }
  if (pacing.drawing_time == 0) return pacing;

  const std::size_t count = times_ms.size();
  pacing.frame_time_ms = Distribution(std::move(times_ms));
  pacing.fps = static_cast<double>(count) / to_seconds(pacing.drawing_time);
  pacing.fps_low_1pct = 1000 / *pacing.frame_time_ms.mean_of_largest((count + 99) / 100);
  if (changes > 0) pacing.jitter_ms = changes_ms / changes;
  count_janks(segments, pacing);
  return pacing;
}

}  // namespace frameowl
