#pragma once

#include <algorithm>
#include <cstdint>

namespace frameowl {

// A time or a duration in nanoseconds.
using Nanos = std::int64_t;

constexpr Nanos kMicrosecond = 1'000;
constexpr Nanos kMillisecond = 1'000'000;
constexpr Nanos kSecond = 1'000'000'000;

// Readers refuse later times (the year 2116 on a wall clock), so two times can be added without overflow.
constexpr Nanos kMaxTime = (Nanos{1} << 62) - 1;

constexpr double to_ms(Nanos time) { return static_cast<double>(time) / kMillisecond; }
constexpr double to_seconds(Nanos time) { return static_cast<double>(time) / kSecond; }

// From `start` up to, but not including, `end`.
struct Interval {
  Nanos start = 0;
  Nanos end = 0;

  constexpr Nanos length() const { return end - start; }
  constexpr bool empty() const { return end <= start; }
  constexpr bool contains(Nanos time) const { return start <= time && time < end; }
  constexpr bool overlaps(Interval other) const { return start < other.end && other.start < end; }
  constexpr Interval clipped_to(Interval other) const {
    const Nanos from = std::max(start, other.start);
    return {from, std::max(from, std::min(end, other.end))};
  }
  constexpr bool operator==(const Interval&) const = default;
};

}  // namespace frameowl
