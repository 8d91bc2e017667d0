#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "base/units.h"

namespace frameowl::tracing {

// Which of a flight recorder's traces stay within its caps. A trace weighs as much as its frame is long.
class WorstTraces {
 public:
  struct Place {
    // From 1: the lowest that is free once the others have gone.
    int number = 0;
    // Those of the milder traces that must go for it.
    std::vector<int> displaced;
  };

  WorstTraces(int most_traces, std::uint64_t most_bytes)
      : most_traces_(most_traces), most_bytes_(most_bytes) {}

  // Empty if it is not worse than those that it would displace.
  std::optional<Place> place_for(Nanos weight, std::uint64_t bytes) const;
  void add(const Place& place, Nanos weight, std::uint64_t bytes);
  // For a further frame that the latest trace holds.
  void raise_latest(Nanos weight);
  bool is_full() const { return std::ssize(kept_) >= most_traces_; }

 private:
  struct Kept {
    int number = 0;
    Nanos weight = 0;
    std::uint64_t bytes = 0;
  };

  int most_traces_;
  std::uint64_t most_bytes_;
  std::vector<Kept> kept_;
};

}  // namespace frameowl::tracing
