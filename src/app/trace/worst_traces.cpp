#include "app/trace/worst_traces.h"

#include <algorithm>

namespace frameowl::tracing {

std::optional<WorstTraces::Place> WorstTraces::place_for(Nanos weight, std::uint64_t bytes) const {
  std::vector<Kept> staying = kept_;
  std::ranges::stable_sort(staying, std::greater(), &Kept::weight);
  for (const Kept& one : staying) bytes += one.bytes;
  Place place = {1};
  for (; std::ssize(staying) >= most_traces_ || bytes > most_bytes_; staying.pop_back()) {
    // Frames that miss the same number of vsyncs differ a little.
    if (staying.empty() || weight - weight / 50 <= staying.back().weight) return std::nullopt;
    bytes -= staying.back().bytes;
    place.displaced.push_back(staying.back().number);
  }
  while (std::ranges::count(staying, place.number, &Kept::number) > 0) ++place.number;
  return place;
}

void WorstTraces::add(const Place& place, Nanos weight, std::uint64_t bytes) {
  std::erase_if(kept_, [&](const Kept& one) { return std::ranges::count(place.displaced, one.number) > 0; });
  kept_.push_back({place.number, weight, bytes});
}

void WorstTraces::raise_latest(Nanos weight) {
  if (!kept_.empty()) kept_.back().weight = std::max(kept_.back().weight, weight);
}

}  // namespace frameowl::tracing
