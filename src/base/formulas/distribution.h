#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <vector>

#include "base/measured.h"

namespace frameowl {

// Statistics of a set of values. Each is missing, as "too-few-values", where the set is too small for it.
class Distribution {
 public:
  Distribution() = default;
  explicit Distribution(std::vector<double> values);

  std::size_t size() const { return sorted_.size(); }
  // `percent` is 0 to 100. Interpolates between neighbours, as NumPy and Macrobenchmark do.
  Measured percentile(double percent) const;
  Measured median() const { return percentile(50); }
  Measured max() const { return percentile(100); }
  Measured mean_of_largest(std::size_t count) const;
  Measured mean() const { return mean_of_largest(size()); }
  // Of the population.
  Measured standard_deviation() const;

 private:
  // Copies share the values, of which a long recording has millions.
  std::shared_ptr<const std::vector<double>> values_;
  std::span<const double> sorted_;
};

}  // namespace frameowl
