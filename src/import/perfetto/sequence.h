#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <cstdint>
#include <map>
#include <optional>
#include <string>

#include "import/perfetto/clocks.h"
#include "import/perfetto/packet.h"

namespace frameowl::perfetto {

// Tables of InternedData, by field number.
enum class Table : std::uint32_t {
  kEventNames = 2,
  kFunctionNames = 5,
  kFrames = 6,
  kCallstacks = 7,
  kBuildIds = 16,
  kMappingPaths = 17,
  kSourcePaths = 18,
  kMappings = 19,
  kGraphicsContexts = 23,
  kGpuSpecifications = 24,
  kKernelSymbols = 26,
  kGpuCounterDescriptors = 47,
};

// What one writer's earlier packets told its later ones: interned values, defaults and private clocks.
class Sequence {
 public:
  // Applies the packet's flags, tables and defaults. False if it needs state that was lost.
  bool enter(const Packet& packet);
  void intern(Table table, std::string_view entry);

  // An entry's whole message, and the text of an entry that is a string. Empty if unknown.
  std::string_view entry(Table table, std::uint64_t id) const;
  std::string_view text(Table table, std::uint64_t id) const;

  // Reads a ClockSnapshot: keeps the private clocks, and gives the others to `clocks`.
  void read_snapshot(std::string_view snapshot, Clocks& clocks);
  // The packet's time on a clock that is not private. Call once for each packet: it may be a delta.
  std::optional<Timestamp> advance_to(const Packet& packet);

  // Void once the state is cleared.
  struct State {
    boost::unordered_flat_map<std::pair<Table, std::uint64_t>, std::string> entries;
    // Call stacks that were already looked up, by their id.
    boost::unordered_flat_map<std::uint64_t, std::uint32_t> stacks;
    std::uint32_t default_clock = 0;
    // False where stacks are sampled at events, such as context switches or page faults.
    bool samples_cpu_time = true;
    std::optional<std::uint64_t> default_track;
    // For events in the oldest form, whose times are deltas in microseconds.
    std::uint64_t reference_us = 0;
  };
  State state;
  // The track of the thread that this sequence last described.
  std::optional<std::uint64_t> own_track;
  bool has_packets = false;
  std::optional<Timestamp> last_time;
  std::vector<std::size_t> open_gaps;

 private:
  struct PrivateClock {
    Timestamp anchor;
    std::uint64_t anchor_reading = 0;
    std::uint64_t unit = 1;
    // The last reading, if packets give deltas.
    std::optional<std::uint64_t> running;
  };

  std::map<std::uint32_t, PrivateClock> private_clocks_;
  bool state_is_whole_ = false;
};

}  // namespace frameowl::perfetto
