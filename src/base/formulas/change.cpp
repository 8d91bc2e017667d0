#include "base/formulas/change.h"

#include <algorithm>
#include <boost/math/distributions/students_t.hpp>
#include <cmath>
#include <numeric>

namespace frameowl {
namespace {

// In long double the quantile takes a path that is many times slower.
using InDouble = boost::math::policies::policy<boost::math::policies::promote_double<false>>;
using StudentsT = boost::math::students_t_distribution<double, InDouble>;

double squared(double value) { return value * value; }

// Of the sample's mean. `other` stands in for what a single run, or one without events, cannot show.
Noise error_of_mean(const RunSample& sample, const RunSample& other) {
  const auto runs = static_cast<double>(sample.runs);
  Noise error = sample.within.value_or(Noise()).scaled(1 / std::sqrt(runs));
  if (error.step) {
    const double others = sample.mean > 0 ? 0 : other.within.value_or(Noise()).step.value_or(0);
    const double step = std::max(*sample.within->step, others) / runs;
    // From the score interval of a Poisson count, two errors out.
    const double root = std::sqrt(step * (std::max(0.0, sample.mean) + step));
    error.below = std::max(0.0, root - step);
    error.above = root + step;
  }
  const double between = (sample.runs > 1 ? sample : other).deviation / std::sqrt(runs);
  return {std::max(error.below, between), std::max(error.above, between), error.freedom * runs};
}

// Welch and Satterthwaite's.
double joint_freedom(const Noise& one, const Noise& other) {
  const double size = one.below + one.above + other.below + other.above;
  if (!(size > 0) || !std::isfinite(size)) return 1;
  const double first = squared((one.below + one.above) / size);
  const double second = squared((other.below + other.above) / size);
  return squared(first + second) / (squared(first) / one.freedom + squared(second) / other.freedom);
}

// The chance that shuffling the runs parts them as cleanly, one way or the other.
double chance_of_clean_split(std::size_t before, std::size_t after) {
  double chance = 2;
  for (std::size_t run = 1; run <= before; ++run)
    chance *= static_cast<double>(run) / static_cast<double>(after + run);
  return std::min(1.0, chance);
}

RunSample sample_of(std::span<const double> values) {
  std::vector<Observation> observations(values.size());
  std::ranges::transform(values, observations.begin(), [](double value) { return Observation{value}; });
  return RunSample(observations);
}

}  // namespace

RunSample::RunSample(std::span<const Observation> observations) : runs(observations.size()), within(Noise()) {
  const auto count = static_cast<double>(runs);
  // Measured from the first, so that equal values give exactly their value and no deviation.
  const double origin = observations.front().value;
  for (const Observation& one : observations) mean += (one.value - origin) / count;
  mean += origin;
  double steps_known = 0;
  for (const Observation& one : observations) {
    if (runs > 1) deviation += squared(one.value - mean) / (count - 1);
    if (!one.noise) within.reset();
    if (!within) continue;
    within->below += squared(one.noise->below) / count;
    within->above += squared(one.noise->above) / count;
    within->freedom += one.noise->freedom / count;
    if (one.noise->step) within->step = within->step.value_or(0) + *one.noise->step;
    steps_known += one.noise->step > 0 ? 1 : 0;
  }
  deviation = std::sqrt(deviation);
  if (!within) return;
  within->below = std::sqrt(within->below);
  within->above = std::sqrt(within->above);
  if (steps_known > 0) *within->step /= steps_known;
}

Change::Change(const RunSample& before, const RunSample& after) : before_(before), after_(after) {
  Noise first = error_of_mean(before, after);
  Noise second = error_of_mean(after, before);
  // Three runs in all leave one degree of freedom, with which hardly anything is ever decided.
  const std::size_t runs = before.runs + after.runs;
  if (runs < 4 && before.within && after.within) {
    basis_ = Basis::kWithinRuns;
  } else if (runs > 2) {
    basis_ = Basis::kRuns;
    first.freedom = static_cast<double>(before.runs - 1);
    second.freedom = static_cast<double>(after.runs - 1);
  } else {
    return;
  }
  const bool one_is_borrowed = first.freedom == 0 || second.freedom == 0;
  error_ = {std::hypot(second.below, first.above), std::hypot(second.above, first.below),
            one_is_borrowed ? first.freedom + second.freedom : joint_freedom(first, second)};
  if (!std::isfinite(error_.below + error_.above + estimate())) basis_ = Basis::kNothing;
}

Change::Change(const RunSample& before, const RunSample& after, double assumed_noise)
    : before_(before), after_(after), basis_(Basis::kAssumedNoise) {
  constexpr double kAsGoodAsKnown = 100;
  const Noise first = error_of_mean(before, after);
  const Noise second = error_of_mean(after, before);
  const double share =
      assumed_noise * std::sqrt(1 / static_cast<double>(before.runs) + 1 / static_cast<double>(after.runs));
  const double larger = std::max(std::abs(before.mean), std::abs(after.mean));
  const double smaller = std::max(larger / 20, std::min(std::abs(before.mean), std::abs(after.mean)));
  // Such noise multiplies. With the logarithmic mean, the test is that of the ratio's logarithm.
  const double towards_zero =
      share * (larger > smaller ? (larger - smaller) / std::log(larger / smaller) : larger);
  const bool is_up = estimate() > 0;
  error_ = {std::hypot(second.below, first.above, is_up ? towards_zero : share * larger),
            std::hypot(second.above, first.below, is_up ? share * larger : towards_zero), kAsGoodAsKnown};
  if (!std::isfinite(error_.below + error_.above + estimate())) basis_ = Basis::kNothing;
}

std::optional<Range> Change::interval() const {
  if (basis_ == Basis::kNothing) return std::nullopt;
  const double reach = quantile(StudentsT(error_.freedom), 1 - kFalseAlarms / 2);
  return Range{estimate() - reach * error_.below, estimate() + reach * error_.above};
}

std::optional<double> Change::p_value() const {
  if (basis_ == Basis::kNothing) return std::nullopt;
  if (estimate() == 0) return 1;
  const double towards_zero = estimate() > 0 ? error_.below : error_.above;
  if (towards_zero == 0)
    return before_.within && after_.within ? 0 : chance_of_clean_split(before_.runs, after_.runs);
  constexpr double kBeyondDoubt = 1e12;
  return 2 * cdf(StudentsT(error_.freedom), -std::min(kBeyondDoubt, std::abs(estimate()) / towards_zero));
}

Change Change::with_runs(std::size_t runs) const {
  const auto grown = [&](RunSample sample, const RunSample& other) {
    if (sample.runs == 1) sample.deviation = other.deviation;
    sample.runs = std::max(sample.runs, runs);
    return sample;
  };
  return {grown(before_, after_), grown(after_, before_)};
}

std::vector<double> holm(std::span<const double> p_values) {
  std::vector<std::size_t> order(p_values.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](std::size_t index) { return p_values[index]; });
  std::vector<double> corrected(order.size());
  double highest = 0;
  for (std::size_t rank = 0; rank < order.size(); ++rank) {
    highest = std::max(highest, p_values[order[rank]] * static_cast<double>(order.size() - rank));
    corrected[order[rank]] = std::min(1.0, highest);
  }
  return corrected;
}

double rate_bound_of_none(double time) { return -std::log(kFalseAlarms) / time; }

// Step fitting, as AndroidX watches its benchmarks: the values just before each place against those from it
// on.
std::vector<LevelShift> find_level_shifts(std::span<const double> history, double absolute, double relative) {
  constexpr std::size_t kWidest = 5;
  constexpr std::size_t kNarrowest = 2;
  std::vector<std::pair<double, LevelShift>> candidates;
  for (std::size_t index = kNarrowest; index + kNarrowest <= history.size(); ++index) {
    const std::size_t back = std::min(index, kWidest);
    const RunSample before = sample_of(history.subspan(index - back, back));
    const RunSample after = sample_of(history.subspan(index, std::min(history.size() - index, kWidest)));
    const double shift = std::abs(after.mean - before.mean);
    if (shift <= std::max(absolute, relative * std::abs(before.mean))) continue;
    const auto left = static_cast<double>(before.runs);
    const auto right = static_cast<double>(after.runs);
    const double pooled = ((left - 1) * squared(before.deviation) + (right - 1) * squared(after.deviation)) /
                          (left + right - 2);
    const double score = shift / std::sqrt(pooled * (1 / left + 1 / right) + squared(shift * 1e-9));
    // Each place is one more chance of a false alarm.
    if (std::isfinite(score) &&
        2 * cdf(StudentsT(left + right - 2), -score) * static_cast<double>(history.size()) < kFalseAlarms)
      candidates.push_back({score, {index, index - back, index + after.runs - 1}});
  }
  std::vector<LevelShift> shifts;
  for (const auto& candidate : candidates) {
    const auto outdoes = [&](const auto& other) {
      return other.first > candidate.first && other.second.index + kWidest > candidate.second.index &&
             candidate.second.index + kWidest > other.second.index;
    };
    if (std::ranges::none_of(candidates, outdoes)) shifts.push_back(candidate.second);
  }
  return shifts;
}

}  // namespace frameowl
