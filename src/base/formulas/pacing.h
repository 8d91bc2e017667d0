#pragma once

#include <array>
#include <optional>
#include <span>
#include <vector>

#include "base/formulas/distribution.h"
#include "base/units.h"

// A frame time is empty for a frame that follows a pause or unobserved time.
namespace frameowl {

// PerfDog's classes. Each includes those after it.
enum class JankClass { kSmooth, kSmallJank, kJank, kBigJank };

// Judges a frame time against the sum of the three before it.
JankClass classify_jank(Nanos frame_time, Nanos previous_three);

// Classes the frames that it is given in their order.
class JankJudge {
 public:
  static constexpr std::size_t kHistory = 3;

  // Empty unless this frame and the three before it have a frame time.
  std::optional<JankClass> judge(std::optional<Nanos> frame_time);
  std::optional<Nanos> last_frame_time() const {
    return known_ > 0 ? std::optional(recent_[0]) : std::nullopt;
  }

 private:
  // The newest first.
  std::array<Nanos, kHistory> recent_{};
  std::size_t known_ = 0;
};

struct Pacing {
  // Fewer frame times give no FPS and no percentile.
  static constexpr std::size_t kEnoughFrameTimes = 5;

  Nanos drawing_time = 0;
  Distribution frame_time_ms;
  Measured fps;
  Measured fps_low_1pct;
  Measured jitter_ms;
  Measured small_jank;
  Measured jank;
  Measured big_jank;
  Measured stutter_percent;

  Measured percentile_ms(double percent) const { return fps ? frame_time_ms.percentile(percent) : fps; }
};

// Measures the frames that it is given in their order.
class PacingMeter {
 public:
  // `judge` has seen the frames before them, so that the counts of adjoining stretches add up.
  explicit PacingMeter(JankJudge judge = {}, std::size_t expected_frames = 0) : judge_(judge) {
    times_ms_.reserve(expected_frames);
  }

  void add(std::optional<Nanos> frame_time);
  Pacing result(std::size_t enough = Pacing::kEnoughFrameTimes) &&;

 private:
  JankJudge judge_;
  std::vector<double> times_ms_;
  Nanos drawing_time_ = 0;
  double changes_ms_ = 0;
  double changes_ = 0;
  double jank_ms_ = 0;
  std::array<double, 4> by_class_{};
};

// The times between consecutive frames, while the app drew without a pause and was observed.
using Segment = std::vector<Nanos>;

Pacing measure_pacing(std::span<const Segment> segments);

}  // namespace frameowl
