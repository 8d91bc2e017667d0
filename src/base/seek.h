#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <iterator>

#include "base/units.h"

namespace frameowl {

// The index of the first item that is later than `time`, in items sorted by it. It searches outwards from
// `near`, so a series of close times costs a step or two each, and stays in the cache.
template <class Items, class Time>
std::size_t seek_after(const Items& items, std::size_t near, Nanos time, Time time_of) {
  const auto is_later = [&](std::size_t at) { return std::invoke(time_of, items[at]) > time; };
  std::size_t low = std::min(near, items.size());
  std::size_t high = low;
  for (std::size_t step = 1; high < items.size() && !is_later(high); step *= 4) {
    low = high + 1;
    high = std::min(items.size(), high + step);
  }
  for (std::size_t step = 1; low > 0 && is_later(low - 1); step *= 4) {
    high = low - 1;
    low -= std::min(low, step);
  }
  const auto first = items.begin();
  return std::ranges::upper_bound(first + low, first + high, time, {}, time_of) - first;
}

}  // namespace frameowl
