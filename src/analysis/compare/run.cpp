#include "analysis/compare/run.h"

#include <algorithm>
#include <cmath>

namespace frameowl::compare {

void Histogram::add(double ms) {
  const double bin = ms > 1 ? kPerOctave * std::log2(ms) : 0;
  ++counts[static_cast<std::size_t>(std::min<double>(bin, kBins - 1))];
}

const Value& Run::value_of(std::string_view id) const {
  static const Value absent = {Measured::missing("not-in-file")};
  const auto found = values.find(id);
  return found == values.end() ? absent : found->second;
}

std::string_view Run::doubt_about(const Value& value) const {
  if (!value.value) return value.value.reason();
  if (!problems.empty()) return "partial-data";
  return value.coverage < Value::kEnoughCoverage ? "low-coverage" : "";
}

}  // namespace frameowl::compare
