#pragma once

#include <algorithm>
#include <cmath>
#include <string>
#include <string_view>
#include <vector>

#include "gate/compare/trial.h"

namespace frameowl::compare {

enum class Better { kNeither, kLower, kHigher };

// The largest change that does not matter. Both parts are needed, since a value may be 0 or below.
struct Tolerance {
  double absolute = 0;
  double relative = 0;

  double at(double value) const { return std::max(absolute, relative * std::abs(value)); }
};

// What is known of one of a run's numbers by its name.
struct Measure {
  std::string id;
  std::string_view unit;
  Better better = Better::kNeither;
  Tolerance tolerance;
  // A count or a sum, which a longer run has more of.
  bool is_total = false;
  // Where it comes in a list.
  std::size_t rank = 0;
  // Only a recorded metric has them.
  std::string_view title;
  std::string_view title_zh;
};

// Any name has one: a benchmark's own metrics are told by the unit in their names.
Measure measure_of(std::string_view id);

// The names that a run can have, but for a benchmark's own metrics.
std::vector<std::string> known_measures();

// Those that some run has a value of, in the order of their ranks.
std::vector<Measure> measures_in(const Trials& runs);

// Those of `measures` that make a verdict unless others are chosen, the most telling first.
std::vector<std::string> telling_measures(const std::vector<Measure>& measures);

// As fnmatch, in any letter case. A pattern also matches its own text, brackets and all.
bool matches(std::string_view pattern, std::string_view text);

}  // namespace frameowl::compare
