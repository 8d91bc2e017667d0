#include "import/perfetto/system_state.h"

#include <algorithm>

#include "import/perfetto/fields.h"
#include "os/pages.h"

namespace frameowl::perfetto {
namespace {

using Names = std::initializer_list<std::pair<std::uint64_t, std::string_view>>;

const Names kProcessMemory = {{3, "rss"}, {4, "anon"}, {5, "file"}, {6, "shmem"}, {7, "swap"}};
const Names kSystemMemory = {{1, "total"},  {2, "free"},        {3, "available"}, {4, "buffers"},
                             {5, "cached"}, {15, "swap_total"}, {16, "swap_free"}};
const Names kPressures = {{1, "cpu_some"}, {2, "cpu_full"},    {3, "io_some"},
                          {4, "io_full"},  {5, "memory_some"}, {6, "memory_full"}};

std::string_view name_in(Names names, std::uint64_t key) {
  const auto* found = std::ranges::find_if(names, [&](const auto& name) { return name.first == key; });
  return found == names.end() ? "" : found->second;
}

double number(const Field& field) { return static_cast<double>(field.value); }

// The first word of the command line. Android pads an app's name with NULs.
std::string_view program_of(std::string_view process) {
  constexpr std::uint32_t kCommandLine = 3;
  std::optional<std::string_view> first;
  for_each_field(process, kCommandLine, [&](const Field& word) { first = first.value_or(word.bytes); });
  return first ? first->substr(0, first->find('\0')) : "";
}

}  // namespace

void SystemStateReader::read_process_tree(std::string_view tree, std::optional<Timestamp> time) {
  enum { kProcesses = 1, kThreads = 2 };
  const Nanos when = time && time->clock == kBootClock && time->value <= kMaxTime ? time->value : kUndated;
  for_each_field(tree, [&](const Field& field) {
    if (field.number == kProcesses) {
      enum { kPid = 1, kUid = 5 };
      const Message<5> process(field.bytes);
      builder_.add(
          ProcessFact{when, process[kPid].int32(), builder_.intern(program_of(field.bytes)),
                      process.has(kUid) ? std::optional<std::int64_t>(process[kUid].int32()) : std::nullopt});
    } else if (field.number == kThreads) {
      enum { kTid = 1, kName = 2, kPid = 3 };
      const Message<3> thread(field.bytes);
      builder_.add(
          ThreadFact{when, thread[kTid].int32(), thread[kPid].int32(), builder_.intern(thread[kName].bytes)});
    }
  });
}

void SystemStateReader::read_packages(std::string_view list) {
  enum { kPackages = 1 };
  enum { kName = 1, kUid = 2, kDebuggable = 3, kVersionCode = 5 };
  for_each_field(list, kPackages, [&](const Field& field) {
    const Message<5> package(field.bytes);
    builder_.trace().packages.push_back({std::string(package[kName].bytes), package[kUid].int64(),
                                         package[kDebuggable].flag(), package[kVersionCode].int64()});
  });
}

void SystemStateReader::read_cpus(std::string_view info) {
  enum { kCpus = 1, kFrequencies = 2, kCapacity = 3 };
  std::vector<Cpu>& cpus = builder_.trace().cpus;
  cpus.clear();
  for_each_field(info, kCpus, [&](const Field& field) {
    if (cpus.size() == kMaxCpus) return;
    Cpu& cpu = cpus.emplace_back(Cpu{.capacity = Message<3>(field.bytes)[kCapacity].uint32()});
    for_each_field(field.bytes, kFrequencies, [&](const Field& frequencies) {
      for_each_value(frequencies, [&](std::uint32_t khz) { cpu.max_khz = std::max(cpu.max_khz, khz); });
    });
  });
}

void SystemStateReader::read_process_stats(std::string_view stats, Timestamp time) {
  enum { kProcesses = 1, kPid = 1, kOomScore = 10 };
  for_each_field(stats, kProcesses, [&](const Field& process) {
    const std::int32_t pid = Message<1>(process.bytes)[kPid].int32();
    for_each_field(process.bytes, [&](const Field& field) {
      if (field.number == kOomScore) add(time, CounterKind::kOomScore, pid, "", field.int32());
      if (const std::string_view name = name_in(kProcessMemory, field.number); !name.empty()) {
        add(time, CounterKind::kProcessMemory, pid, name, number(field) * 1024);
      }
    });
  });
}

void SystemStateReader::read_system_stats(std::string_view stats, Timestamp time) {
  enum { kMemory = 1, kCpuKhz = 11, kPressure = 14, kThermalZone = 15, kGpuMhz = 17 };
  std::int32_t cpu = 0;
  std::int32_t gpu = 0;
  const auto add_frequencies = [&](const Field& field, CounterKind kind, std::int32_t& index, double to_khz) {
    for_each_value(field, [&](std::uint64_t value) {
      // 0 stands for a frequency that could not be read.
      if (value != 0) add(time, kind, index, "", static_cast<double>(value) * to_khz);
      ++index;
    });
  };
  for_each_field(stats, [&](const Field& field) {
    if (field.number == kCpuKhz) add_frequencies(field, CounterKind::kCpuFrequency, cpu, 1);
    if (field.number == kGpuMhz) add_frequencies(field, CounterKind::kGpuFrequency, gpu, 1000);
    if (field.number == kThermalZone) {
      const Message<3> zone(field.bytes);
      add(time, CounterKind::kTemperature, 0, zone[zone.has(3) ? 3 : 1].bytes, number(zone[2]));
    } else if (field.number == kMemory || field.number == kPressure) {
      const bool is_memory = field.number == kMemory;
      const Message<2> pair(field.bytes);
      const std::string_view name = name_in(is_memory ? kSystemMemory : kPressures, pair[1].value);
      if (name.empty()) return;
      add(time, is_memory ? CounterKind::kSystemMemory : CounterKind::kPressure, 0, name,
          number(pair[2]) * (is_memory ? 1024 : 1));
    }
  });
}

void SystemStateReader::read_gpu_memory(std::string_view event, Timestamp time) {
  enum { kPid = 2, kBytes = 3 };
  const Message<3> fields(event);
  add(time, CounterKind::kGpuMemory, fields[kPid].int32(), "", number(fields[kBytes]));
}

void SystemStateReader::read_battery(std::string_view counters, Timestamp time) {
  enum { kPercent = 2 };
  static const Names kBattery = {{1, "charge_uah"}, {3, "current_ua"}, {7, "voltage_uv"}};
  for_each_field(counters, [&](const Field& field) {
    if (const float percent = std::bit_cast<float>(field.uint32()); field.number == kPercent) {
      if (percent >= 0 && percent <= 100) add(time, CounterKind::kBattery, 0, "percent", percent);
    } else if (const std::string_view name = name_in(kBattery, field.number); !name.empty()) {
      add(time, CounterKind::kBattery, 0, name, static_cast<double>(field.int64()));
    }
  });
}

// A reading has a time of its own, in milliseconds.
void SystemStateReader::read_power_rails(std::string_view rails, std::optional<Timestamp> time) {
  enum { kRails = 1, kReadings = 2 };
  enum { kIndex = 1, kName = 2, kSubsystem = 3, kMs = 2, kEnergy = 3 };
  for_each_field(rails, kRails, [&](const Field& field) {
    const Message<3> rail(field.bytes);
    rail_names_[rail[kIndex].uint32()] =
        rail[kSubsystem].bytes.empty() ? std::string(rail[kName].bytes)
                                       : fmt::format("{} ({})", rail[kSubsystem].bytes, rail[kName].bytes);
  });
  for_each_field(rails, kReadings, [&](const Field& field) {
    const Message<3> reading(field.bytes);
    const std::uint32_t index = reading[kIndex].uint32();
    const std::string& name = rail_names_.try_emplace(index, fmt::format("#{}", index)).first->second;
    const auto when = reading.has(kMs) ? Timestamp{kBootClock, reading[kMs].value * kMillisecond} : time;
    if (when) add(*when, CounterKind::kEnergy, 0, name, number(reading[kEnergy]));
  });
}

void SystemStateReader::add(Timestamp time, CounterKind kind, std::int32_t owner, std::string_view name,
                            double value) {
  extend(values_) = {time, {0, value, kind, owner, builder_.intern(name)}};
}

std::uint64_t SystemStateReader::finish(const Clocks& clocks) {
  std::uint64_t unplaced = 0;
  for (auto& [timestamp, event] : std::exchange(values_, {})) {
    if (const std::optional<Nanos> time = clocks.to_trace_time(timestamp)) {
      event.time = *time;
      builder_.add(event);
    } else {
      ++unplaced;
    }
  }
  return unplaced;
}

}  // namespace frameowl::perfetto
