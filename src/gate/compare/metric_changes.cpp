#include "analysis/recording/stillness.h"
#include "gate/compare/run_values.h"
#include "gate/compare/steps.h"

namespace frameowl::compare {
namespace {

constexpr std::size_t kUsualRuns = 5;
constexpr std::size_t kMostRuns = 100;

// Causes have a table of their own, and the rest tells of the run and not of the app.
bool is_listed(std::string_view id) {
  return !id.starts_with("cause.") && !id.ends_with(kMaxSuffix) && !id.ends_with(kMinSuffix) &&
         id.find('[') == std::string_view::npos && id != "frame_time_count" && id != "unjudged";
}

std::vector<Measure> listed_measures(const Sides& sides) {
  Trials runs = sides.before;
  runs.insert(runs.end(), sides.after.begin(), sides.after.end());
  std::vector<Measure> measures = measures_in(runs);
  std::erase_if(measures, [&](const Measure& measure) {
    const auto has_it = [&](const Trial* run) {
      const Measured count = run->value_of(measure.id).value;
      return count && *count > 0;
    };
    return !is_listed(measure.id) ||
           (measure.id.starts_with("finding.") && std::ranges::none_of(runs, has_it));
  });
  return measures;
}

// A rate of events that no run had cannot show a change, and would take hours of runs to be called the same.
bool never_happened(const Sides& sides, const std::string& id) {
  const auto has_none = [&](const Trial* run) {
    const Value& value = run->value_of(id);
    return value.value && *value.value == 0 && value.noise && value.noise->step;
  };
  return std::ranges::all_of(sides.before, has_none) && std::ranges::all_of(sides.after, has_none);
}

std::vector<Primary> default_primaries(const Sides& sides, const std::vector<Measure>& measures) {
  std::vector<Primary> primaries;
  for (std::string& id : telling_measures(measures)) primaries.push_back({std::move(id)});
  const auto is_idle = [&](const Primary& primary) { return never_happened(sides, primary.id); };
  if (!std::ranges::all_of(primaries, is_idle)) std::erase_if(primaries, is_idle);
  primaries.resize(std::min(primaries.size(), kMostPrimaries));
  return primaries;
}

struct Observed {
  std::vector<Observation> observations;
  Measured mean = Measured::missing("no-such-scene");
  bool has_gaps = false;
  bool may_hide_freeze = false;
};

Observed observe(const Trials& runs, const std::string& id, std::vector<double>& numbers) {
  Observed side;
  side.observations = observations_of(runs, [&](const Trial& run) -> std::optional<Observation> {
    const Value& value = run.value_of(id);
    side.has_gaps |= !value.value || value.coverage < Value::kEnoughCoverage;
    side.may_hide_freeze |= value.may_hide_freeze;
    if (value.value) return Observation{*value.value, value.noise};
    side.mean = value.value;
    return std::nullopt;
  });
  for (const Observation& one : side.observations) numbers.push_back(one.value);
  if (!numbers.empty()) side.mean = RunSample(side.observations).mean;
  return side;
}

Estimate estimate(const Sides& sides, Measure measure, bool primary, bool of_unequal_lengths) {
  Estimate result = {{std::move(measure), primary}};
  MetricChange& metric = result.metric;
  const Observed before = observe(sides.before, metric.measure.id, metric.before_runs);
  const Observed after = observe(sides.after, metric.measure.id, metric.after_runs);
  metric.before = before.mean;
  metric.after = after.mean;
  metric.tolerance = metric.measure.tolerance.at(metric.before ? *metric.before : 0);
  if (!metric.before || !metric.after) {
    metric.reason = "not-measured";
    return result;
  }
  const RunSample first(before.observations);
  const RunSample second(after.observations);
  result.change.emplace(first, second);
  metric.basis = result.change->basis();
  metric.interval = result.change->interval();
  // That a few runs agree does not show that all would.
  if (metric.interval && metric.interval->low == metric.interval->high && !(first.within && second.within))
    metric.interval.reset();
  metric.p_value = result.change->p_value();
  if (metric.measure.is_total && of_unequal_lengths) metric.reason = "lengths-differ";
  if (before.has_gaps || after.has_gaps) metric.reason = "low-coverage";
  if (before.may_hide_freeze || after.may_hide_freeze) metric.reason = kPossibleFreeze;
  return result;
}

enum class Shift { kUp, kDown, kSteady, kUndecided };

Shift shift_of(const Change& change, Range interval, double p_value, double tolerance) {
  const double size = std::abs(change.estimate());
  // Two single runs also differ by what neither can show, so they need more proof.
  const bool is_shown = change.basis() == Change::Basis::kWithinRuns
                            ? p_value < kFalseAlarms / 5 && size > 2 * tolerance &&
                                  (interval.low > tolerance || interval.high < -tolerance)
                            : p_value < kFalseAlarms && size > tolerance;
  if (is_shown) return change.estimate() > 0 ? Shift::kUp : Shift::kDown;
  return interval.low >= -tolerance && interval.high <= tolerance ? Shift::kSteady : Shift::kUndecided;
}

// All but the first two tell why an interval that leaves out 0 has not decided.
std::string_view why_undecided(const Change& change, const MetricChange& metric) {
  if (!metric.interval) return "no-interval";
  if (metric.interval->low <= 0 && metric.interval->high >= 0) return "noise";
  if (metric.basis == Change::Basis::kWithinRuns) return "within-run-only";
  return std::abs(change.estimate()) <= metric.tolerance ? "near-tolerance" : "several-primaries";
}

std::optional<std::size_t> more_runs_for(const Change& change, const MetricChange& metric,
                                         std::size_t family) {
  const std::size_t runs = std::min(metric.before_runs.size(), metric.after_runs.size());
  const auto decides = [&](std::size_t count) {
    const Change then = change.with_runs(count);
    return then.basis() != Change::Basis::kNothing &&
           shift_of(then, *then.interval(), *then.p_value() * static_cast<double>(family),
                    metric.tolerance) != Shift::kUndecided;
  };
  // Until the noise between runs has been seen, no fewer than the usual number can be promised.
  std::size_t least = change.basis() == Change::Basis::kRuns ? runs + 1 : kUsualRuns;
  if (change.basis() == Change::Basis::kNothing)
    return least > runs ? std::optional(least - runs) : std::nullopt;
  std::size_t most = runs + kMostRuns;
  if (!decides(most)) return std::nullopt;
  while (least < most) {
    const std::size_t middle = (least + most) / 2;
    if (decides(middle)) {
      most = middle;
    } else {
      least = middle + 1;
    }
  }
  return most - runs;
}

}  // namespace

std::vector<Estimate> estimate_metrics(const Sides& sides, const std::vector<Primary>& primaries) {
  std::vector<Measure> measures = listed_measures(sides);
  const bool unequal = lengths_differ(sides);
  std::vector<Estimate> estimates;
  estimates.reserve(measures.size() + primaries.size());
  for (const Primary& primary : primaries.empty() ? default_primaries(sides, measures) : primaries) {
    Measure measure = measure_of(primary.id);
    measure.tolerance = primary.tolerance.value_or(measure.tolerance);
    estimates.push_back(estimate(sides, std::move(measure), true, unequal));
    std::erase_if(measures, [&](const Measure& other) { return other.id == primary.id; });
  }
  for (Measure& measure : measures) estimates.push_back(estimate(sides, std::move(measure), false, unequal));
  return estimates;
}

MetricChange judge(Estimate estimate, std::size_t family) {
  MetricChange metric = std::move(estimate.metric);
  if (!metric.reason.empty()) return metric;
  const Change& change = *estimate.change;
  const Shift shift = metric.p_value ? shift_of(change, *change.interval(), *metric.p_value, metric.tolerance)
                                     : Shift::kUndecided;
  if (shift == Shift::kSteady) {
    metric.outcome = Outcome::kSame;
  } else if (shift == Shift::kUndecided) {
    metric.reason = why_undecided(change, metric);
    if (metric.primary) metric.more_runs = more_runs_for(change, metric, family);
  } else {
    metric.outcome = outcome_of_move(metric.measure.better, shift == Shift::kUp);
    if (metric.outcome == Outcome::kInconclusive) metric.reason = "no-direction";
  }
  return metric;
}

}  // namespace frameowl::compare
