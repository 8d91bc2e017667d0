#include "analysis/recording/fps_series.h"

#include <algorithm>
#include <cmath>

#include "analysis/recording/by_second.h"

namespace frameowl::recorded {
namespace {

// PerfDog counts a fall by more than this from one second to the next.
constexpr double kDrop = 8;

Measured ratio(double above, double below) {
  return below > 0 ? Measured(above / below) : Measured::missing("too-few-values");
}

// NaN where it is missing.
std::vector<double> fps_by_second(const Recording& recording, Interval range) {
  const Series* const series = find_series(recording, {"frame.fps"});
  if (series == nullptr) return {};
  const auto [from, to] = places_in(recording, *series, range);
  std::vector<double> values;
  for (std::size_t place = from; place < to; ++place)
    values.push_back(series->reasons[place] == 0 ? series->values[place] : NAN);
  for (const double fps : unpublished_values(recording, *series, range)) values.push_back(fps);
  return values;
}

}  // namespace

std::vector<NamedValue> describe_fps_series(const Recording& recording, Interval range) {
  const std::vector<double> by_place = fps_by_second(recording, range);
  std::vector<double> values;
  double steps = 0;
  double sum_of_steps = 0;
  double drops = 0;
  for (std::size_t place = 0; place < by_place.size(); ++place) {
    if (std::isnan(by_place[place])) continue;
    values.push_back(by_place[place]);
    if (place == 0 || std::isnan(by_place[place - 1])) continue;
    const double fall = by_place[place - 1] - by_place[place];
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
