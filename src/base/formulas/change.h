#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "base/formulas/noise.h"

// Whether a number differs between two sets of runs.
namespace frameowl {

// The chance of a false alarm that a verdict may have.
constexpr double kFalseAlarms = 0.05;

// One run's number.
struct Observation {
  double value = 0;
  std::optional<Noise> noise;
};

struct RunSample {
  // Not empty.
  explicit RunSample(std::span<const Observation> observations);

  std::size_t runs;
  double mean = 0;
  // Between the runs; 0 for a single one.
  double deviation = 0;
  // Of a typical run; empty unless each has it.
  std::optional<Noise> within;
};

struct Range {
  double low = 0;
  double high = 0;
};

// After minus before. With several runs it is Welch's t, but no side counts as steadier than the noise within
// its runs allows: vsync makes a few runs agree by chance, and so does a count of 0.
class Change {
 public:
  enum class Basis { kRuns, kWithinRuns, kAssumedNoise, kNothing };

  Change(const RunSample& before, const RunSample& after);
  // For runs too few to show their scatter: they are taken to deviate by that share of their value as well.
  Change(const RunSample& before, const RunSample& after, double assumed_noise);

  Basis basis() const { return basis_; }
  double estimate() const { return after_.mean - before_.mean; }
  // At 95%. Both are empty for Basis::kNothing.
  std::optional<Range> interval() const;
  std::optional<double> p_value() const;
  // What it would be with at least that many runs a side, if they were like these.
  Change with_runs(std::size_t runs) const;

 private:
  RunSample before_;
  RunSample after_;
  Basis basis_ = Basis::kNothing;
  Noise error_;
};

// Holm's correction: each result can be held against kFalseAlarms, however many there are.
std::vector<double> holm(std::span<const double> p_values);

// The rate that stays possible, at 95%, when no event was seen in that time.
double rate_bound_of_none(double time);

struct LevelShift {
  // The first value of the new level.
  std::size_t index = 0;
  // The first and the last of the values that show it.
  std::size_t first = 0;
  std::size_t last = 0;
};

// Where a history moves to a new level, beyond its scatter and by more than both margins. In order.
std::vector<LevelShift> find_level_shifts(std::span<const double> history, double absolute, double relative);

}  // namespace frameowl
