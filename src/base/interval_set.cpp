#include "base/interval_set.h"

#include <algorithm>

namespace frameowl {

IntervalSet IntervalSet::union_of(std::vector<Interval> spans) {
  std::ranges::sort(spans, {}, &Interval::start);
  IntervalSet all;
  for (const Interval span : spans) all.add(span);
  return all;
}

void IntervalSet::add(Interval span) {
  if (span.empty()) return;
  auto from = parts_.end();
  if (!parts_.empty() && span.start <= parts_.back().end) {
    from = span.start >= parts_.back().start
               ? from - 1
               : std::ranges::lower_bound(parts_, span.start, {}, &Interval::end);
  }
  auto to = from;
  for (; to != parts_.end() && to->start <= span.end; ++to)
    span = {std::min(span.start, to->start), std::max(span.end, to->end)};
  if (from == to) {
    parts_.insert(from, span);
  } else {
    *from = span;
    parts_.erase(from + 1, to);
  }
}

void IntervalSet::remove(Interval span) {
  const std::span<const Interval> hit = parts_in(span);
  if (hit.empty() || span.empty()) return;
  const Interval before = {hit.front().start, span.start};
  const Interval after = {span.end, hit.back().end};
  const auto from = parts_.begin() + (hit.data() - parts_.data());
  parts_.erase(from, from + std::ssize(hit));
  add(before);
  add(after);
}

std::span<const Interval> IntervalSet::parts_in(Interval window) const {
  const auto from = std::ranges::upper_bound(parts_, window.start, {}, &Interval::end);
  return {from, std::ranges::lower_bound(from, parts_.end(), window.end, {}, &Interval::start)};
}

bool IntervalSet::covers(Interval span) const {
  const std::span<const Interval> hit = parts_in(span);
  return span.empty() || (hit.size() == 1 && hit[0].start <= span.start && span.end <= hit[0].end);
}

Nanos IntervalSet::length_in(Interval window) const {
  Nanos length = 0;
  for (const Interval part : parts_in(window)) length += part.clipped_to(window).length();
  return length;
}

IntervalSet IntervalSet::missing_in(Interval window) const {
  IntervalSet missing;
  for (const Interval part : parts_in(window)) {
    missing.add({window.start, part.start});
    window.start = part.end;
  }
  missing.add(window);
  return missing;
}

IntervalSet IntervalSet::intersection(const IntervalSet& other) const {
  IntervalSet both;
  for (const Interval part : parts_) {
    for (const Interval others : other.parts_in(part)) both.add(others.clipped_to(part));
  }
  return both;
}

}  // namespace frameowl
