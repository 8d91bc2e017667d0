#include "analysis/problems.h"

#include "base/unit_text.h"

namespace frameowl {

const catalog::Table& problem_table() {
  static const catalog::Table table("problems");
  return table;
}

Message how_often(std::span<const Interval> stretches, Nanos origin) {
  Nanos total = 0;
  for (const Interval one : stretches) total = std::min(kMaxTime, total + one.length());
  const double first = to_seconds(stretches.front().start - origin);
  if (stretches.size() == 1) return say("for {} from {:.1f} s", duration_text(total), first);
  return say("{} times, for {} in all, first at {:.1f} s", stretches.size(), duration_text(total), first);
}

}  // namespace frameowl
