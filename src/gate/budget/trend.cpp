#include "gate/budget/trend.h"

#include "gate/compare/compare_runs.h"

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

// Every step is a comparison's own verdict, so that the two cannot contradict each other.
class Comparisons {
 public:
  explicit Comparisons(const std::vector<Trials>& builds) : builds_(builds) {}

  // Empty if the metric has no verdict there that counts.
  std::optional<MetricChange> change_in(const std::string& id, const Trend::Step& step) {
    const auto [known, is_new] = made_.try_emplace({step.first, step.from, step.to, step.last});
    if (is_new) known->second = compare(step, {});
    std::optional<MetricChange> change = find(id, known->second);
    // A comparison shows the others only if it is asked.
    return change || !known->second.metrics_count() ? change : find(id, compare(step, {{id}}));
  }

 private:
  Comparison compare(const Trend::Step& step, const std::vector<Primary>& primaries) const {
    return compare_runs(runs_in(step.first, step.from), runs_in(step.to, step.last), primaries);
  }

  Trials runs_in(std::size_t first, std::size_t last) const {
    Trials runs;
    for (std::size_t build = first; build <= last; ++build) runs = together(std::move(runs), builds_[build]);
    return runs;
  }

  static std::optional<MetricChange> find(const std::string& id, const Comparison& comparison) {
    for (const MetricChange& metric : comparison.parts.front().metrics) {
      if (metric.number.id == id && comparison.metrics_count()) return metric;
    }
    return std::nullopt;
  }

  const std::vector<Trials>& builds_;
  std::map<std::array<std::size_t, 4>, Comparison> made_;
};

bool is_a_step(const std::optional<MetricChange>& change) {
  return change && (change->is_decided() || change->reason == "no-direction");
}

// Between neighbours; or where those are too noisy to tell, between the builds around a shift of level.
void add_steps(Comparisons& comparisons, Trend& trend) {
  std::vector<double> history;
  std::vector<std::size_t> places;
  for (std::size_t place = 0; place < trend.points.size(); ++place) {
    if (!trend.points[place].value) continue;
    history.push_back(*trend.points[place].value);
    places.push_back(place);
  }
  const Number& number = trend.number;
  const std::vector<LevelShift> shifts =
      find_level_shifts(history, number.tolerance.absolute, number.tolerance.relative);
  for (std::size_t index = 1; index < places.size(); ++index) {
    Trend::Step step = {places[index - 1], places[index - 1], places[index], places[index]};
    std::optional<MetricChange> change = comparisons.change_in(number.id, step);
    const auto shift = std::ranges::find(shifts, index, &LevelShift::index);
    if (shift != shifts.end() && change && !is_a_step(change) && change->outcome != Outcome::kSame) {
      step.first = places[shift->first];
      step.last = places[shift->last];
      change = comparisons.change_in(number.id, step);
    }
    if (!is_a_step(change)) continue;
    step.before = *change->before;
    step.after = *change->after;
    step.outcome = change->outcome;
    trend.steps.push_back(step);
  }
}

}  // namespace

std::vector<Trend> trends_of(const std::vector<std::string>& ids, const std::vector<Trials>& builds,
                             const Budget& budget) {
  Comparisons comparisons(builds);
  std::vector<Trend> trends;
  for (const std::string& id : ids) {
    Budget own = budget;
    std::erase_if(own.limits, [&](const Limit& limit) { return limit.name != id || limit.needs_baseline(); });
    Trend& trend = trends.emplace_back(Trend{number_of(id)});
    for (const Trials& runs : builds) trend.points.push_back(point_of(id, runs, own));
    add_steps(comparisons, trend);
  }
  return trends;
}

}  // namespace frameowl::compare
