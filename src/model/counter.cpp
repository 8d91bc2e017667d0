#include "model/counter.h"

#include <algorithm>

namespace frameowl {

std::optional<double> Counter::value_at(Nanos time) const {
  const auto after = std::ranges::upper_bound(samples, time, {}, &CounterSample::time);
  if (after == samples.begin()) return std::nullopt;
  return std::prev(after)->value;
}

std::span<const CounterSample> Counter::samples_in(Interval window) const {
  const auto first = std::ranges::lower_bound(samples, window.start, {}, &CounterSample::time);
  return {first, std::ranges::lower_bound(first, samples.end(), window.end, {}, &CounterSample::time)};
}

}  // namespace frameowl
