#include "analysis/recording/columns.h"

#include <algorithm>

namespace frameowl {
namespace {

// The first tick whose second has its middle at or after `time`. The last may end after the run, and then it
// goes with a range that reaches the run's end.
std::size_t first_tick_from(const Run& run, Nanos time) {
  if (time > run.span.end) return run.ticks.size();
  return std::ranges::lower_bound(run.ticks, time + kTickPeriod / 2) - run.ticks.begin();
}

}  // namespace

const Series* find_series(const Run& run, std::initializer_list<std::string_view> names) {
  const Series* fallback = nullptr;
  for (const std::string_view name : names) {
    for (const Series& series : run.series) {
      if (without_platform(series.key.metric) != name) continue;
      if (std::ranges::find(series.reasons, 0) != series.reasons.end()) return &series;
      if (fallback == nullptr) fallback = &series;
    }
  }
  return fallback;
}

Places places_in(const Run& run, const Series& series, Interval range) {
  const auto place_of = [&](Nanos time) {
    const std::size_t tick = std::max(first_tick_from(run, time), series.first_tick);
    return std::min(tick - series.first_tick, series.values.size());
  };
  return {place_of(range.start), place_of(std::max(range.start, range.end))};
}

std::size_t count_ticks(const Run& run, Interval range) {
  return range.empty() ? 0 : first_tick_from(run, range.end) - first_tick_from(run, range.start);
}

}  // namespace frameowl
