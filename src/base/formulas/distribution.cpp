#include "base/formulas/distribution.h"

#include <algorithm>
#include <boost/sort/pdqsort/pdqsort.hpp>
#include <cmath>
#include <numeric>

namespace frameowl {
namespace {

Measured too_few() { return Measured::missing("too-few-values"); }

}  // namespace

Distribution::Distribution(std::vector<double> values) {
  boost::sort::pdqsort(values.begin(), values.end());
  values_ = std::make_shared<const std::vector<double>>(std::move(values));
  sorted_ = *values_;
}

Measured Distribution::percentile(double percent) const {
  if (sorted_.empty()) return too_few();
  const double rank = percent / 100 * static_cast<double>(size() - 1);
  const auto below = static_cast<std::size_t>(rank);
  return std::lerp(sorted_[below], sorted_[std::min(below + 1, size() - 1)],
                   rank - static_cast<double>(below));
}

Measured Distribution::mean_of_largest(std::size_t count) const {
  if (count == 0 || count > size()) return too_few();
  return std::accumulate(sorted_.end() - static_cast<std::ptrdiff_t>(count), sorted_.end(), 0.0) /
         static_cast<double>(count);
}

Measured Distribution::standard_deviation() const {
  if (size() < 2) return too_few();
  const double centre = *mean();
  double squares = 0;
  for (const double value : sorted_) squares += (value - centre) * (value - centre);
  return std::sqrt(squares / static_cast<double>(size()));
}

}  // namespace frameowl
