#include "base/formulas/frame_metrics.h"

#include <cmath>
#include <utility>

namespace frameowl {
namespace {

// PerfDog counts a fall by more than this from one second to the next.
constexpr double kFpsDrop = 8;

Measured quotient(double above, double below) {
  return below > 0 ? Measured(above / below) : Measured::missing("too-few-values");
}

}  // namespace

FrameMetrics frame_metrics(std::size_t frames, const Pacing& pacing) {
  const Distribution& times = pacing.frame_time_ms;
  FrameMetrics values = {{"fps", pacing.fps},
                         {"time", pacing.fps ? times.mean() : pacing.fps},
                         {"time_p50", pacing.percentile_ms(50)},
                         {"time_p90", pacing.percentile_ms(90)},
                         {"time_p95", pacing.percentile_ms(95)},
                         {"time_p99", pacing.percentile_ms(99)},
                         {"time_max", times.max()},
                         {"time_stddev", pacing.fps ? times.standard_deviation() : pacing.fps},
                         {"fps_low_1pct", pacing.fps_low_1pct},
                         {"pacing_jitter", pacing.jitter_ms},
                         {"small_jank", pacing.small_jank},
                         {"jank", pacing.jank},
                         {"big_jank", pacing.big_jank},
                         {"stutter", pacing.stutter_percent}};
  if (frames > 0) return values;
  for (auto& [name, value] : values)
    value = name == "fps" || name.ends_with("jank") ? Measured(0.0) : Measured::missing("no-frames");
  return values;
}

FrameMetrics frame_metrics_of_second(std::size_t frames, PacingMeter meter) {
  FrameMetrics values = frame_metrics(frames, std::move(meter).result(1));
  values["fps"] = static_cast<double>(frames);
  return values;
}

void FpsSeries::add(std::optional<double> fps) {
  const std::optional<double> before = std::exchange(previous_, fps);
  if (!fps) return;
  ++seconds_at_[*fps];
  ++seconds_;
  if (!before) return;
  ++steps_;
  sum_of_steps_ += std::abs(*before - *fps);
  drops_ += *before - *fps > kFpsDrop ? 1 : 0;
}

double FpsSeries::at_rank(std::size_t rank) const {
  for (const auto& [fps, seconds] : seconds_at_) {
    if (rank < seconds) return fps;
    rank -= seconds;
  }
  return 0;
}

FrameMetrics FpsSeries::metrics() const {
  const auto count = static_cast<double>(seconds_);
  const double median = (at_rank((seconds_ - 1) / 2) + at_rank(seconds_ / 2)) / 2;
  double sum = 0;
  double stable = 0;
  for (const auto& [fps, seconds] : seconds_at_) {
    sum += fps * static_cast<double>(seconds);
    if (5 * std::abs(fps - median) <= median) stable += static_cast<double>(seconds);
  }
  double squares = 0;
  for (const auto& [fps, seconds] : seconds_at_) {
    const double distance = fps - sum / count;
    squares += distance * distance * static_cast<double>(seconds);
  }
  const bool stood_still = seconds_ > 0 && median <= 0;
  return {{"fps_median", quotient(median, seconds_ > 0 ? 1 : 0)},
          {"fps_stability", stood_still ? Measured::missing("no-frames") : quotient(100 * stable, count)},
          {"fps_variability", quotient(sum_of_steps_, steps_)},
          {"fps_variance", quotient(squares, seconds_ > 1 ? count : 0)},
          {"fps_drop", quotient(drops_ * 3600, steps_ > 0 ? count : 0)}};
}

}  // namespace frameowl
