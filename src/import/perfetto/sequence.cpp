#include "import/perfetto/sequence.h"

#include <algorithm>

#include "import/perfetto/fields.h"

namespace frameowl::perfetto {
namespace {

constexpr bool is_private(std::uint32_t clock) { return clock >= 64 && clock < 128; }

constexpr std::array kUsedTables = {
    Table::kEventNames,       Table::kFunctionNames,     Table::kFrames,
    Table::kCallstacks,       Table::kMappingPaths,      Table::kMappings,
    Table::kKernelSymbols,    Table::kBuildIds,          Table::kSourcePaths,
    Table::kGraphicsContexts, Table::kGpuSpecifications, Table::kGpuCounterDescriptors};

bool counts_cpu_time(std::string_view sample_defaults) {
  enum { kTimebase = 1, kTracepoint = 3, kCounter = 4 };
  // None, the CPU's and the task's clock, cycles, instructions and reference cycles.
  constexpr std::array<std::uint64_t, 6> kOfCpuTime = {0, 1, 3, 10, 11, 19};
  const Message<4> timebase(Message<1>(sample_defaults)[kTimebase].bytes);
  return !timebase.has(kTracepoint) && std::ranges::count(kOfCpuTime, timebase[kCounter].value) > 0;
}

}  // namespace

bool Sequence::enter(const Packet& packet) {
  if (packet.clears_state) {
    state = {};
    state_is_whole_ = true;
  } else if (packet.follows_gap) {
    state_is_whole_ = false;
  }
  if (packet.needs_state && !state_is_whole_) return false;

  for_each_field(packet.interned_data, [&](const Field& field) {
    const auto table = static_cast<Table>(field.number);
    if (std::ranges::find(kUsedTables, table) != kUsedTables.end()) intern(table, field.bytes);
  });
  if (packet.defaults) {
    enum { kTrackEventDefaults = 11, kTrackUuid = 11, kSampleDefaults = 12, kClock = 58 };
    const Message<58> defaults(*packet.defaults);
    const Message<11> track_event(defaults[kTrackEventDefaults].bytes);
    state.default_clock = defaults[kClock].uint32();
    state.samples_cpu_time = counts_cpu_time(defaults[kSampleDefaults].bytes);
    state.default_track =
        track_event.has(kTrackUuid) ? std::optional(track_event[kTrackUuid].value) : std::nullopt;
  }
  return true;
}

void Sequence::intern(Table table, std::string_view entry) {
  const std::uint64_t id = Message<1>(entry)[1].value;
  state.entries[{table, id}] = entry;
  if (table == Table::kCallstacks) state.stacks.erase(id);
}

std::string_view Sequence::entry(Table table, std::uint64_t id) const {
  const auto found = state.entries.find({table, id});
  return found == state.entries.end() ? std::string_view() : found->second;
}

std::string_view Sequence::text(Table table, std::uint64_t id) const {
  return Message<2>(entry(table, id))[2].bytes;
}

void Sequence::read_snapshot(std::string_view snapshot, Clocks& clocks) {
  enum { kClocks = 1, kPrimaryClock = 2 };
  enum { kId = 1, kReading = 2, kIsIncremental = 3, kUnit = 4 };
  std::vector<Timestamp> shared;
  std::map<std::uint32_t, PrivateClock> own;
  for_each_field(snapshot, [&](const Field& field) {
    if (field.number == kPrimaryClock && field.flag()) clocks.set_trace_clock(field.uint32());
    if (field.number != kClocks) return;
    const Message<4> clock(field.bytes);
    const std::uint64_t reading = clock[kReading].value;
    const std::uint64_t unit = std::max<std::uint64_t>(1, clock[kUnit].value);
    if (is_private(clock[kId].uint32())) {
      own[clock[kId].uint32()] = {
          {}, reading, unit, clock[kIsIncremental].flag() ? std::optional(reading) : std::nullopt};
    } else {
      shared.push_back({clock[kId].uint32(), reading * unit});
    }
  });
  if (shared.empty()) return;
  const auto boot = std::ranges::find(shared, kBootClock, &Timestamp::clock);
  for (auto& [id, clock] : own) {
    clock.anchor = boot != shared.end() ? *boot : shared.front();
    private_clocks_[id] = clock;
  }
  if (shared.size() > 1) clocks.add_snapshot(shared);
}

std::optional<Timestamp> Sequence::advance_to(const Packet& packet) {
  if (!packet.timestamp) return std::nullopt;
  const std::uint32_t id = packet.clock != 0 ? packet.clock : state.default_clock;
  if (!is_private(id)) return Timestamp{id != 0 ? id : kBootClock, *packet.timestamp};
  const auto found = private_clocks_.find(id);
  if (found == private_clocks_.end()) return std::nullopt;
  PrivateClock& clock = found->second;
  const std::uint64_t reading = clock.running ? * clock.running += *packet.timestamp : *packet.timestamp;
  return Timestamp{clock.anchor.clock, clock.anchor.value + (reading - clock.anchor_reading) * clock.unit};
}

}  // namespace frameowl::perfetto
