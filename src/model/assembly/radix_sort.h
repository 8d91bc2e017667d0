#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <numeric>
#include <span>
#include <vector>

#include "base/units.h"

namespace frameowl {

// A stable sort by time that takes no branch on the data: which CPU's event comes next cannot be predicted.
// The result lies in `events` or in `spare`.
template <class Event>
std::span<const Event> radix_sort(std::span<Event> events, std::vector<Event>& spare) {
  constexpr int kDigitBits = 10;
  Nanos first = kMaxTime;
  Nanos last = 0;
  for (const Event& event : events) {
    first = std::min(first, event.time);
    last = std::max(last, event.time);
  }
  if (spare.size() < events.size()) spare.resize(events.size());
  std::span<Event> target(spare.data(), events.size());
  for (int shift = 0; shift < 63 && (last - first) >> shift > 0; shift += kDigitBits) {
    const auto digit_of = [&](const Event& event) {
      return (event.time - first) >> shift & ((1 << kDigitBits) - 1);
    };
    std::array<std::uint32_t, 1 << kDigitBits> places = {};
    for (const Event& event : events) ++places[digit_of(event)];
    std::exclusive_scan(places.begin(), places.end(), places.begin(), 0U);
    for (const Event& event : events) target[places[digit_of(event)]++] = event;
    std::swap(events, target);
  }
  return events;
}

}  // namespace frameowl
