#include "import/perfetto/clocks.h"

#include <algorithm>

namespace frameowl::perfetto {

void Clocks::add_snapshot(const std::vector<Timestamp>& readings) { snapshots_.push_back(readings); }

// A second round reaches clocks that were read only beside one that the first round reached.
void Clocks::settle() {
  for (int round = 0; round < 2; ++round) {
    std::map<std::uint32_t, std::vector<Bridge>> found;
    for (const std::vector<Timestamp>& snapshot : snapshots_) {
      const auto anchor =
          std::ranges::find_if(snapshot, [&](Timestamp one) { return to_trace_time(one).has_value(); });
      if (anchor == snapshot.end()) continue;
      const auto trace_time = static_cast<std::uint64_t>(*to_trace_time(*anchor));
      for (const Timestamp reading : snapshot) found[reading.clock].push_back({reading.value, trace_time});
    }
    for (auto& [clock, bridges] : found) std::ranges::stable_sort(bridges, {}, &Bridge::from);
    bridges_.merge(found);
  }
}

std::optional<Nanos> Clocks::to_trace_time(Timestamp time) const {
  if (time.clock != trace_clock_) {
    const auto found = bridges_.find(time.clock);
    if (found == bridges_.end()) return std::nullopt;
    auto bridge = std::ranges::upper_bound(found->second, time.value, {}, &Bridge::from);
    if (bridge != found->second.begin()) --bridge;
    time.value += bridge->to - bridge->from;
  }
  if (time.value > kMaxTime) return std::nullopt;
  return static_cast<Nanos>(time.value);
}

}  // namespace frameowl::perfetto
