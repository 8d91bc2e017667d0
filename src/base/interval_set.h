#pragma once

#include <span>
#include <vector>

#include "base/units.h"

namespace frameowl {

// Moments of time. Adding in order of time is cheapest, and a question costs only what its window holds.
class IntervalSet {
 public:
  IntervalSet() = default;
  explicit IntervalSet(Interval span) { add(span); }
  // They may overlap, and be in any order.
  static IntervalSet union_of(std::vector<Interval> spans);

  void add(Interval span);
  void remove(Interval span);

  bool empty() const { return parts_.empty(); }
  // In order of time. None is empty, and no two touch.
  std::span<const Interval> parts() const { return parts_; }
  std::vector<Interval> into_parts() && { return std::move(parts_); }
  // Those that overlap the window, whole.
  std::span<const Interval> parts_in(Interval window) const;

  bool covers(Interval span) const;
  Nanos length_in(Interval window) const;
  // The rest of the window.
  IntervalSet missing_in(Interval window) const;
  IntervalSet intersection(const IntervalSet& other) const;

  bool operator==(const IntervalSet&) const = default;

 private:
  std::vector<Interval> parts_;
};

}  // namespace frameowl
