#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <vector>

namespace frameowl {

// A percentile lies `fraction` of the way from one value to the next.
template <class Value>
struct PercentileNeighbours {
  Value below;
  Value above;
  double fraction;
};

// Those that Distribution::percentile interpolates between, without sorting all. It reorders `values`, which
// is not empty.
template <class Value>
PercentileNeighbours<Value> percentile_neighbours(std::vector<Value>& values, double percent) {
  const double rank = percent / 100 * static_cast<double>(values.size() - 1);
  const auto below = values.begin() + static_cast<std::ptrdiff_t>(rank);
  std::nth_element(values.begin(), below, values.end());
  const Value above = below + 1 == values.end() ? *below : *std::min_element(below + 1, values.end());
  return {*below, above, rank - std::floor(rank)};
}

}  // namespace frameowl
