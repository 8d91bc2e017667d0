#include "model/observed.h"

#include <algorithm>
#include <array>

namespace frameowl {

std::string_view name_of(Source source) {
  constexpr auto kNames = std::to_array<std::string_view>(
      {"frames", "frame-timeline", "slices", "scheduling", "stacks", "heap", "hitches", "hangs", "series"});
  return kNames[static_cast<std::size_t>(source)];
}

Nanos Coverage::unseen_length() const {
  Nanos length = 0;
  for (const Gap& gap : unseen) length += gap.span.length();
  return length;
}

double Coverage::share() const {
  return seen == 0 ? 0 : to_seconds(seen) / (to_seconds(seen) + to_seconds(unseen_length()));
}

void Observed::see(Interval span) {
  seen_.add(span);
  excused_.remove(span);
}

void Observed::excuse(Interval span) {
  seen_.remove(span);
  excused_.add(span);
}

void Observed::lose(Interval span, std::string_view reason) {
  seen_.remove(span);
  excused_.remove(span);
  for (Lost& lost : lost_) lost.time.remove(span);
  const auto known = std::ranges::find(lost_, reason, &Lost::reason);
  (known != lost_.end() ? *known : lost_.emplace_back(Lost{reason})).time.add(span);
}

Coverage Observed::coverage(Interval window, Interval run) const {
  const Interval within = window.clipped_to(run);
  const Interval reach = {within.start, window.end >= run.end ? kMaxTime : within.end};
  Coverage coverage = {seen_.length_in(within)};
  IntervalSet unexplained = seen_.missing_in(reach).intersection(excused_.missing_in(reach));
  for (const Lost& lost : lost_) {
    const IntervalSet explained = unexplained.intersection(lost.time);
    for (const Interval part : explained.parts()) {
      coverage.unseen.push_back({part, lost.reason});
      unexplained.remove(part);
    }
  }
  unexplained.remove({within.end, kMaxTime});
  for (const Interval part : unexplained.parts()) coverage.unseen.push_back({part, "unobserved"});
  std::ranges::sort(coverage.unseen, {}, [](const Gap& gap) { return gap.span.start; });
  for (const Gap& doubt : doubts_) {
    // A file without times has an empty span.
    if (run.empty() || doubt.span.overlaps(reach)) coverage.doubtful.push_back(doubt);
  }
  return coverage;
}

}  // namespace frameowl
