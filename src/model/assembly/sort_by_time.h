#pragma once

#include <algorithm>
#include <functional>

namespace frameowl {

// A stable sort that costs one pass when there is nothing to do, which is the usual case.
template <class Range, class Time>
void sort_by_time(Range&& items, Time time) {
  if (!std::ranges::is_sorted(items, {}, time)) std::ranges::stable_sort(items, {}, time);
}

}  // namespace frameowl
