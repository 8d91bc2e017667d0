#include "live/projector/frame_values.h"

#include <cmath>

namespace frameowl::metrics {
namespace {

constexpr double kDrop = 8;
constexpr double kSecondsPerHour = 3600;

Measured ratio(double above, double below) {
  return below > 0 ? Measured(above / below) : Measured::missing(reason::kTooFewValues);
}

void describe_times(const FrameWindow& window, FrameValues& values) {
  std::vector<double> times_ms;
  std::vector<double> changes_ms;
  for (const JudgedFrame& frame : window.frames) {
    if (frame.present.frame_time) times_ms.push_back(to_ms(*frame.present.frame_time));
    if (frame.change) changes_ms.push_back(to_ms(*frame.change));
  }
  const Distribution times(std::move(times_ms));
  const Measured worst = times.mean_of_largest((times.size() + 99) / 100);
  const FrameValues found = {
      {"time", times.mean()},
      {"time_p50", times.median()},
      {"time_p90", times.percentile(90)},
      {"time_p95", times.percentile(95)},
      {"time_p99", times.percentile(99)},
      {"time_max", times.max()},
      {"time_stddev", times.standard_deviation()},
      {"fps_low_1pct", worst ? ratio(1000, *worst) : worst},
      {"pacing_jitter", Distribution(std::move(changes_ms)).mean()},
  };
  for (const auto& [name, value] : found) {
    values[name] = window.frames.empty() ? Measured::missing(reason::kNoFrames) : value;
  }
}

void count_janks(const FrameWindow& window, FrameValues& values) {
  const auto count = [&](JankClass least) {
    return std::ranges::count_if(window.frames,
                                 [&](const JudgedFrame& frame) { return frame.jank >= least; });
  };
  const bool judged = window.frames.empty() || count(JankClass::kSmooth) > 0;
  const auto measured = [&](Measured value) {
    return judged ? value : Measured::missing(reason::kTooFewValues);
  };
  values["small_jank"] = measured(static_cast<double>(count(JankClass::kSmallJank)));
  values["jank"] = measured(static_cast<double>(count(JankClass::kJank)));
  values["big_jank"] = measured(static_cast<double>(count(JankClass::kBigJank)));

  double all_ms = 0;
  double jank_ms = 0;
  for (const JudgedFrame& frame : window.frames) {
    const double ms = to_ms(frame.present.frame_time.value_or(0));
    all_ms += ms;
    if (frame.jank >= JankClass::kJank) jank_ms += ms;
  }
  values["stutter"] =
      window.frames.empty() ? Measured::missing(reason::kNoFrames) : measured(ratio(100 * jank_ms, all_ms));
}

}  // namespace

FrameValues FrameFormulas::next(const FrameWindow& window, Measured power_mw) {
  const auto fps = static_cast<double>(window.frames.size());
  if (window.missing.empty()) {
    add_second(window.frames.size());
  } else {
    previous_fps_.reset();
  }
  FrameValues values = {{"fps", fps}, {"energy", power_mw}};
  if (power_mw) values["energy"] = fps > 0 ? Measured(*power_mw / fps) : Measured::missing(reason::kNoFrames);
  describe_times(window, values);
  count_janks(window, values);
  describe_series(values);
  if (!window.missing.empty()) {
    for (auto& entry : values) entry.second = Measured::missing(window.missing);
  }
  return values;
}

void FrameFormulas::add_second(std::size_t fps) {
  ++seconds_at_[fps];
  ++seconds_;
  if (previous_fps_) {
    const double fall = *previous_fps_ - static_cast<double>(fps);
    ++steps_;
    sum_of_steps_ += std::abs(fall);
    drops_ += fall > kDrop ? 1 : 0;
  }
  previous_fps_ = static_cast<double>(fps);
}

double FrameFormulas::fps_at_rank(std::size_t rank) const {
  for (const auto& [fps, seconds] : seconds_at_) {
    if (rank < seconds) return static_cast<double>(fps);
    rank -= seconds;
  }
  return 0;
}

void FrameFormulas::describe_series(FrameValues& values) const {
  const auto count = static_cast<double>(seconds_);
  const double median = (fps_at_rank((seconds_ - 1) / 2) + fps_at_rank(seconds_ / 2)) / 2;
  double sum = 0;
  double stable = 0;
  for (const auto& [fps, seconds] : seconds_at_) {
    sum += static_cast<double>(fps * seconds);
    if (5 * std::abs(static_cast<double>(fps) - median) <= median) stable += static_cast<double>(seconds);
  }
  double squares = 0;
  for (const auto& [fps, seconds] : seconds_at_) {
    const double distance = static_cast<double>(fps) - sum / count;
    squares += distance * distance * static_cast<double>(seconds);
  }
  const Measured too_few = Measured::missing(reason::kTooFewValues);
  values["fps_median"] = median;
  values["fps_stability"] = median > 0 ? ratio(100 * stable, count) : Measured::missing(reason::kNoFrames);
  values["fps_variance"] = seconds_ > 1 ? ratio(squares, count) : too_few;
  values["fps_variability"] = ratio(sum_of_steps_, static_cast<double>(steps_));
  values["fps_drop"] = steps_ > 0 ? ratio(static_cast<double>(drops_) * kSecondsPerHour, count) : too_few;
}

}  // namespace frameowl::metrics
