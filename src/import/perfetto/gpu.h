#pragma once

#include <cstdint>
#include <map>
#include <string_view>
#include <utility>
#include <vector>

#include "import/perfetto/sequence.h"
#include "model/assembly/run_builder.h"

namespace frameowl::perfetto {

// What the GPU's driver reports: gpu.counters and gpu.renderstages.
class GpuReader {
 public:
  explicit GpuReader(RunBuilder& builder) : builder_(builder) {}

  void read_counters(std::string_view event, std::optional<Timestamp> time, const Sequence& sequence);
  void read_stage(std::string_view event, std::optional<Timestamp> time, const Sequence& sequence);

  // After RunBuilder::assemble. Returns how many events had a time that cannot be placed.
  std::uint64_t finish(const Clocks& clocks);

 private:
  struct Spec {
    StringId name = 0;
    // Its value is for the time up to the next sample, where most are for the time since the one before.
    bool looks_forward = false;
  };
  struct Track {
    Spec spec;
    std::vector<std::pair<Timestamp, double>> samples;
  };
  struct Stage {
    Timestamp time;
    std::uint64_t duration = 0;
    std::uint64_t context = 0;
    std::int64_t pid = 0;
    StringId name = 0;
    StringId queue = 0;
  };
  using Specs = std::map<std::uint32_t, Spec>;

  void read_specs(std::string_view descriptor, Specs& specs);
  void read_stage_names(std::string_view specifications);
  std::uint64_t add_counter(std::int32_t gpu, const Track& track, const Clocks& clocks);

  RunBuilder& builder_;
  // Those that are not interned hold for all writers.
  Specs specs_;
  // By their encoded descriptor.
  std::map<std::string, Specs, std::less<>> interned_specs_;
  // By GPU and name.
  std::map<std::pair<std::int32_t, StringId>, Track> tracks_;
  std::vector<Stage> stages_;
  // Android 10 numbers its queues and stages, and names each context's process once.
  std::vector<StringId> queue_names_;
  std::vector<StringId> stage_names_;
  std::map<std::uint64_t, std::int64_t> context_pids_;
};

}  // namespace frameowl::perfetto
