#pragma once

#include <map>
#include <optional>
#include <vector>

#include "import/perfetto/clocks.h"
#include "model/assembly/run_builder.h"

namespace frameowl::perfetto {

// What the recorder polled from /proc and /sys: processes, packages, CPUs, and their statistics.
class SystemStateReader {
 public:
  explicit SystemStateReader(RunBuilder& builder) : builder_(builder) {}

  void read_process_tree(std::string_view tree, std::optional<Timestamp> time);
  void read_packages(std::string_view list);
  void read_cpus(std::string_view info);
  void read_process_stats(std::string_view stats, Timestamp time);
  void read_system_stats(std::string_view stats, Timestamp time);
  void read_gpu_memory(std::string_view event, Timestamp time);
  void read_battery(std::string_view counters, Timestamp time);
  void read_power_rails(std::string_view rails, std::optional<Timestamp> time);

  // Before RunBuilder::assemble. Returns how many values had a time that cannot be placed.
  std::uint64_t finish(const Clocks& clocks);

 private:
  void add(Timestamp time, CounterKind kind, std::int32_t owner, std::string_view name, double value);

  RunBuilder& builder_;
  std::vector<std::pair<Timestamp, CounterEvent>> values_;
  // By index. Only a recording's first packet of rails names them.
  std::map<std::uint32_t, std::string> rail_names_;
};

}  // namespace frameowl::perfetto
