#include "analysis/recording/fps_series.h"

#include <algorithm>
#include <cmath>

namespace frameowl::recorded {
namespace {

// PerfDog counts a fall by more than this from one second to the next.
constexpr double kDrop = 8;

Measured ratio(double above, double below) {
  return below > 0 ? Measured(above / below) : Measured::missing("too-few-values");
}

}  // namespace

std::vector<NamedValue> describe_fps_series(const Recording& recording, Interval range) {
  const Series* const series = find_series(recording, {"frame.fps"});
  const auto [from, to] = series != nullptr ? places_in(recording, *series, range) : Places();
  std::vector<double> values;
  double steps = 0;
  double sum_of_steps = 0;
  double drops = 0;
  for (std::size_t place = from; place < to; ++place) {
    if (series->reasons[place] != 0) continue;
    values.push_back(series->values[place]);
    if (place == from || series->reasons[place - 1] != 0) continue;
    const double fall = series->values[place - 1] - series->values[place];
    ++steps;
    sum_of_steps += std::abs(fall);
    drops += fall > kDrop ? 1 : 0;
  }
  const auto seconds = static_cast<double>(values.size());
  const Distribution all(values);
  const Measured median = all.median();
  const Measured deviation = all.standard_deviation();
  Measured stability = median ? Measured::missing("no-frames") : median;
  if (median && *median > 0) {
    const auto stable =
        std::ranges::count_if(values, [&](double fps) { return 5 * std::abs(fps - *median) <= *median; });
    stability = ratio(100 * static_cast<double>(stable), seconds);
  }
  return {{"fps_median", median},
          {"fps_stability", stability},
          {"fps_variability", ratio(sum_of_steps, steps)},
          {"fps_variance", deviation ? *deviation * *deviation : deviation},
          {"fps_drop", ratio(drops * kSecondsPerHour, steps > 0 ? seconds : 0)}};
}

}  // namespace frameowl::recorded
