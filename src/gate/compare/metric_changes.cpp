#include "gate/compare/steps.h"

namespace frameowl::compare {
namespace {

constexpr std::size_t kUsualRuns = 5;
constexpr std::size_t kMostRuns = 100;
constexpr std::size_t kMostListedSections = 12;
constexpr std::string_view kLengthsDiffer = "lengths-differ";

// Without the findings that no run has, and the sections that cost little.
std::vector<Number> listed_numbers(const Sides& sides, std::vector<Number> numbers) {
  const Trials runs = sides.all();
  std::vector<std::string> sections = costly_sections(sides.before, kMostListedSections);
  for (std::string& name : costly_sections(sides.after, kMostListedSections))
    sections.push_back(std::move(name));
  std::erase_if(numbers, [&](const Number& number) {
    const auto has_it = [&](const Trial* run) {
      const Measured count = run->value_of(number.id).value;
      return count && *count > 0;
    };
    if (number.id.starts_with("section.")) return std::ranges::count(sections, number.subject) == 0;
    return !number.is_listed || (number.id.starts_with("finding.") && std::ranges::none_of(runs, has_it));
  });
  return numbers;
}

// One number in the runs of one side.
struct SideValues {
  std::vector<Observation> observations;
  Measured mean = Measured::missing("no-such-scene");
  std::string_view doubt;
  // Of a typical run; 0 if that is not known.
  double seconds = 0;
};

SideValues values_in(const Trials& runs, const std::string& id, std::vector<double>& numbers) {
  SideValues side;
  side.observations = observations_of(runs, [&](const Trial& run) -> std::optional<Observation> {
    const Value& value = run.value_of(id);
    const std::string_view doubt = value.value ? run.doubt_about(value) : kLowCoverage;
    if (side.doubt.empty() || doubt == kPartialData) side.doubt = doubt;
    side.seconds += value.seconds.value_or(run.seconds.value_or(0)) / static_cast<double>(runs.size());
    if (value.value) return Observation{*value.value, value.noise};
    side.mean = value.value;
    return std::nullopt;
  });
  if (!std::ranges::all_of(runs, &Trial::length_is_known)) side.seconds = 0;
  for (const Observation& one : side.observations) numbers.push_back(one.value);
  if (!numbers.empty()) side.mean = RunSample(side.observations).mean;
  return side;
}

// Work that goes on all the time grows with the run, and work that is done once does not. Either may be so.
std::optional<double> change_by_length(const SideValues& before, const SideValues& after) {
  if (before.seconds == 0 || after.seconds == 0 || !lengths_differ(before.seconds, after.seconds))
    return std::nullopt;
  return after.seconds > before.seconds ? *after.mean * (1 - before.seconds / after.seconds)
                                        : *before.mean * (after.seconds / before.seconds - 1);
}

// Two runs a side show their own noise, but so vaguely that the assumed one may tell more.
Change change_of(const RunSample& before, const RunSample& after, double assumed_noise) {
  const Change seen(before, after);
  if (assumed_noise == 0 || before.runs > 2 || after.runs > 2) return seen;
  const Change assumed(before, after, assumed_noise);
  return before.runs + after.runs < 4 || assumed.p_value() < seen.p_value() ? assumed : seen;
}

Estimate estimate(const Sides& sides, Number number, bool primary) {
  Estimate result = {{std::move(number), primary}};
  MetricChange& metric = result.metric;
  const SideValues before = values_in(sides.before, metric.number.id, metric.before_runs);
  const SideValues after = values_in(sides.after, metric.number.id, metric.after_runs);
  metric.before = before.mean;
  metric.after = after.mean;
  metric.tolerance = metric.number.tolerance.at(metric.before ? *metric.before : 0);
  if (!metric.before || !metric.after) {
    metric.reason = "not-measured";
    return result;
  }
  const RunSample first(before.observations);
  const RunSample second(after.observations);
  result.change = change_of(first, second, metric.number.noise);
  metric.basis = result.change->basis();
  metric.interval = result.change->interval();
  // That a few runs agree does not show that all would.
  if (metric.interval && metric.interval->low == metric.interval->high && !(first.within && second.within))
    metric.interval.reset();
  // A share cannot change by more than the whole, however few values it rests on.
  if (const double most =
          metric.number.entry != nullptr ? metric.number.entry->number("most", INFINITY) : INFINITY;
      metric.interval && std::max(first.mean, second.mean) <= most)
    metric.interval = Range{std::max(metric.interval->low, -most), std::min(metric.interval->high, most)};
  metric.p_value = result.change->p_value();
  if (metric.number.is_total()) result.by_length = change_by_length(before, after);
  metric.reason = after.doubt.empty() || before.doubt == kPartialData ? before.doubt : after.doubt;
  if (!primary && metric.reason.empty() && metric.number.id.starts_with("section.") &&
      (first.mean == 0 || second.mean == 0))
    metric.reason = "one-side-only";
  return result;
}

enum class Shift { kUp, kDown, kSteady, kUndecided };

Shift shift_of(const Change& change, Range interval, double p_value, double tolerance) {
  const double size = std::abs(change.estimate());
  // A few runs also differ by what none of them can show, so they need more proof.
  const bool is_shown = change.basis() != Change::Basis::kRuns
                            ? p_value < kFalseAlarms / 5 && size > 2 * tolerance &&
                                  (interval.low > tolerance || interval.high < -tolerance)
                            : p_value < kFalseAlarms && size > tolerance;
  if (is_shown) return change.estimate() > 0 ? Shift::kUp : Shift::kDown;
  // An assumed noise can show a large change, but not that there is none.
  const bool is_steady = change.basis() != Change::Basis::kAssumedNoise && interval.low >= -tolerance &&
                         interval.high <= tolerance;
  return is_steady ? Shift::kSteady : Shift::kUndecided;
}

// All but the first two tell why an interval that leaves out 0 has not decided.
std::string_view why_undecided(const Change& change, const MetricChange& metric) {
  if (!metric.interval) return "no-interval";
  if (metric.interval->low <= 0 && metric.interval->high >= 0) return "noise";
  if (metric.basis != Change::Basis::kRuns) return "within-run-only";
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

bool may_be_worse(const Change& change, const MetricChange& metric) {
  constexpr double kUnlikely = 0.2;
  return outcome_of_move(metric.number.better, change.estimate() > 0) == Outcome::kWorse &&
         std::abs(change.estimate()) > 3 * metric.tolerance && change.p_value().value_or(1) < kUnlikely;
}

bool is_beyond_length(Shift shift, Range interval, double by_length) {
  return (shift == Shift::kUp && interval.low > by_length) ||
         (shift == Shift::kDown && interval.high < by_length);
}

void judge(Estimate& estimate, std::size_t family) {
  MetricChange& metric = estimate.metric;
  if (!metric.reason.empty()) return;
  const Change& change = *estimate.change;
  const Shift shift = metric.p_value ? shift_of(change, *change.interval(), *metric.p_value, metric.tolerance)
                                     : Shift::kUndecided;
  if (estimate.by_length &&
      !is_beyond_length(shift, change.interval().value_or(Range()), *estimate.by_length)) {
    metric.reason = kLengthsDiffer;
  } else if (shift == Shift::kSteady) {
    metric.outcome = Outcome::kSame;
  } else if (shift == Shift::kUndecided) {
    metric.reason = why_undecided(change, metric);
    metric.may_be_worse = may_be_worse(change, metric);
    if (estimate.is_tested()) metric.more_runs = more_runs_for(change, metric, family);
  } else {
    metric.outcome = outcome_of_move(metric.number.better, shift == Shift::kUp);
    if (metric.outcome == Outcome::kInconclusive) metric.reason = "no-direction";
  }
}

// Fewer frames cost less of everything, but do not make those that are drawn any smoother.
bool falls_with_frames(const Number& number) {
  const std::vector<std::string_view> sources = number.sources();
  return number.is_total() || (number.is_recorded && std::ranges::count(sources, "frames") == 0);
}

}  // namespace

bool lacks_data(const MetricChange& metric) {
  return metric.reason == "not-measured" || metric.reason == kLowCoverage ||
         metric.reason == kPossibleFreeze || metric.reason == kPartialData || metric.reason == kUnobserved;
}

std::vector<Estimate> estimate_metrics(const Sides& sides, const std::vector<Primary>& primaries) {
  const std::vector<Number> numbers = numbers_in(sides.all());
  const Choice choice = primaries.empty() ? choose_primaries(sides, numbers) : Choice{primaries};
  std::vector<Estimate> estimates;
  for (const Primary& primary : choice.primaries) {
    Number number = number_of(primary.id);
    number.tolerance = primary.tolerance.value_or(number.tolerance);
    estimates.push_back(estimate(sides, std::move(number), true));
  }
  for (const std::string& id : choice.candidates)
    estimates.emplace_back(estimate(sides, number_of(id), false)).is_candidate = true;
  for (Number& number : listed_numbers(sides, numbers)) {
    if (std::ranges::count(choice.primaries, number.id, &Primary::id) == 0 &&
        std::ranges::count(choice.candidates, number.id) == 0)
      estimates.push_back(estimate(sides, std::move(number), false));
  }
  return estimates;
}

std::vector<MetricChange> judge_metrics(const Sides& sides, std::vector<Estimate> estimates,
                                        std::size_t family) {
  const bool has_others = !estimates.empty() && estimates.front().metric.primary;
  const bool before_drew_less = drew_far_less(sides.before, sides.after);
  const bool after_drew_less = drew_far_less(sides.after, sides.before);
  std::vector<MetricChange> metrics;
  std::vector<MetricChange> others;
  for (Estimate& estimate : estimates) {
    judge(estimate, family);
    MetricChange& metric = estimate.metric;
    if (metric.outcome == Outcome::kBetter
            ? after_drew_less
            : metric.outcome == Outcome::kWorse && before_drew_less && falls_with_frames(metric.number)) {
      metric.outcome = Outcome::kInconclusive;
      metric.reason = kDrewLess;
    }
    metric.primary |= estimate.is_candidate && (!has_others || lacks_data(metric) ||
                                                (metric.has_moved() && metric.reason != kLengthsDiffer));
    if (!metric.primary) metric.more_runs.reset();
    (metric.primary ? metrics : others).push_back(std::move(metric));
  }
  std::ranges::move(others, std::back_inserter(metrics));
  return metrics;
}

}  // namespace frameowl::compare
