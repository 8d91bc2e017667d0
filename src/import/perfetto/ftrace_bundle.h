#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "import/memory_reports.h"
#include "model/assembly/event_batch.h"

namespace frameowl::perfetto {

// What a bundle says about its CPU's recording.
struct BundleInfo {
  std::uint32_t cpu = 0;
  // The CPU's data is complete from here on, if the recorder says so.
  std::optional<Nanos> complete_from;
  // From its first event to its last; `end` is before `start` if it has none.
  Interval events = {kMaxTime, 0};
  // One moment on ftrace's clock and on the boot clock, where the two differ, as on old kernels.
  std::optional<std::pair<Nanos, Nanos>> clock_pair;
  bool follows_lost_events = false;
  bool has_errors = false;
  // Each `function` is an id among its sequence's kernel symbols.
  std::vector<BlockedReason> blocked_reasons;
  std::vector<MemoryReport> memory_reports;

  bool has_events() const { return events.start <= events.end; }
};

// Decodes FtraceEventBundle messages. Needs nothing from other packets, so each thread has its own.
class BundleDecoder {
 public:
  // Throws protozero::exception.
  BundleInfo decode(std::string_view bundle, EventBatch& batch);

 private:
  void read_columns(std::string_view compact, EventBatch& batch);
  void decode_compact(BundleInfo& info, EventBatch& batch);

  // CompactSched's columns by field number, and its thread names.
  std::array<std::vector<std::uint64_t>, 13> columns_;
  std::vector<StringId> names_;
};

}  // namespace frameowl::perfetto
