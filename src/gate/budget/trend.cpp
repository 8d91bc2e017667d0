#include "gate/budget/trend.h"

namespace frameowl::compare {
namespace {

void add_limits(const Budget& budget, const Trials& runs, Trend::Point& point) {
  for (const LimitResult& result : check_budget(budget, runs, {}).limits) {
    if (result.reason == "no-such-scene") continue;
    point.breaks_budget |= result.status == Status::kFail;
    std::optional<double>& bound = result.limit.is_upper() ? point.max : point.min;
    const double amount = result.limit.amount;
    bound = result.limit.is_upper() ? std::min(bound.value_or(amount), amount)
                                    : std::max(bound.value_or(amount), amount);
  }
}

Trend::Point point_of(const std::string& id, const Trials& runs, const Budget& budget) {
  Trend::Point point = {Measured::missing("no-such-scene")};
  for (const Trial* run : runs) {
    const Value& value = run->value_of(id);
    if (const std::string_view doubt = run->doubt_about(value); !doubt.empty()) {
      point.value = Measured::missing(doubt);
    } else {
      point.runs.push_back(*value.value);
    }
  }
  if (!point.runs.empty()) point.value = Distribution(point.runs).median();
  if (!runs.empty()) add_limits(budget, runs, point);
  return point;
}

}  // namespace

Trend trend_of(const std::string& id, const std::vector<Trials>& builds, const Budget& budget) {
  Budget own = budget;
  std::erase_if(own.limits, [&](const Limit& limit) { return limit.name != id || limit.needs_baseline(); });
  Trend trend = {measure_of(id)};
  std::vector<double> history;
  std::vector<std::size_t> places;
  for (const Trials& runs : builds) {
    const Measured value = trend.points.emplace_back(point_of(id, runs, own)).value;
    if (!value) continue;
    history.push_back(*value);
    places.push_back(trend.points.size() - 1);
  }
  const Measure& measure = trend.measure;
  for (const LevelShift& shift :
       find_level_shifts(history, measure.tolerance.absolute, measure.tolerance.relative)) {
    trend.steps.push_back({places[shift.index - 1], places[shift.index], shift.before, shift.after,
                           outcome_of_move(measure.better, shift.after > shift.before)});
  }
  return trend;
}

}  // namespace frameowl::compare
