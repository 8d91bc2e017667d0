#include "model/counter.h"

#include <algorithm>

namespace frameowl {

std::optional<double> Counter::value_at(Nanos time) const {
  const auto after = std::ranges::upper_bound(samples, time, {}, &Sample::time);
  if (after == samples.begin()) return std::nullopt;
  return std::prev(after)->value;
}

std::span<const Sample> Counter::samples_in(Interval window) const {
  const auto first = std::ranges::lower_bound(samples, window.start, {}, &Sample::time);
  return {first, std::ranges::lower_bound(first, samples.end(), window.end, {}, &Sample::time)};
}

}  // namespace frameowl
