#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <vector>

#include "base/units.h"

namespace frameowl::perfetto {

constexpr std::uint32_t kMonotonicClock = 3;
constexpr std::uint32_t kBootClock = 6;

struct Timestamp {
  std::uint32_t clock = kBootClock;
  std::uint64_t value = 0;
};

// Converts between clocks by the snapshots that read both at one moment. The offset changes whenever the
// phone sleeps, so the last snapshot before a time is used. Snapshots can come late: convert at the end.
class Clocks {
 public:
  void add_snapshot(const std::vector<Timestamp>& readings);
  void set_trace_clock(std::uint32_t clock) { trace_clock_ = clock; }

  // Call once, after the last snapshot.
  void settle();
  // Missing if no snapshot bridges the clocks, or the time is out of range.
  std::optional<Nanos> to_trace_time(Timestamp time) const;

 private:
  struct Bridge {
    std::uint64_t from;
    std::uint64_t to;
  };

  std::uint32_t trace_clock_ = kBootClock;
  std::vector<std::vector<Timestamp>> snapshots_;
  std::map<std::uint32_t, std::vector<Bridge>> bridges_;
};

}  // namespace frameowl::perfetto
