#pragma once

#include <algorithm>
#include <cmath>
#include <string>
#include <string_view>
#include <vector>

#include "catalog/entry.h"

namespace frameowl::catalog {

enum class Better { kNeither, kLower, kHigher };

// The largest change that does not matter. Both parts are needed, since a value may be 0 or below.
struct Tolerance {
  double absolute = 0;
  double relative = 0;

  double at(double value) const { return std::max(absolute, relative * std::abs(value)); }
};

// One of the numbers that a run is reduced to: an entry of data/numbers, or a live metric's summary.
// README.md explains the keys.
struct Number {
  enum class Summary { kMean, kSum, kMax, kMin };
  enum class Primary { kMain, kTotals, kWork, kLastResort, kNever };

  std::string id;
  // What the star of its entry's id stands for, such as a section's name.
  std::string subject;
  const Entry* entry = nullptr;
  std::string_view unit;
  Better better = Better::kNeither;
  Tolerance tolerance;
  Summary summary = Summary::kMean;
  Primary primary = Primary::kLastResort;
  // The deviation between runs that is assumed where there are too few to show it, as a share; else 0.
  double noise = 0;
  // The least that a proposed limit lies past the worst run.
  Tolerance room;
  bool is_listed = true;
  // Of a live metric.
  bool is_recorded = false;
  // Where it comes in a list.
  std::size_t rank = 0;

  // Empty for a benchmark's own metric.
  Message title() const;
  std::vector<std::string_view> sources() const;
  // A count or a sum, which a longer run has more of.
  bool is_total() const { return summary == Summary::kSum; }
};

// After a live metric's id.
constexpr std::string_view kMaxSuffix = ".max";
constexpr std::string_view kMinSuffix = ".min";

// Any name has one: a benchmark's own metrics are told by the unit in their names.
Number number_of(std::string_view id);

// The entries of data/numbers that have a title. A star stays in the id.
std::vector<Number> numbers();

}  // namespace frameowl::catalog
