#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "model/assembly/event_batch.h"

namespace frameowl::perfetto {

// What a bundle says about its CPU's recording.
struct BundleInfo {
  std::uint32_t cpu = 0;
  // The CPU's data is complete from here on, if the recorder says so.
  std::optional<Nanos> complete_from;
  // From its first event to its last.
  std::optional<Interval> events;
  bool follows_lost_events = false;
  bool has_errors = false;
  // Each `function` is an id among its sequence's kernel symbols.
  std::vector<BlockedReason> blocked_reasons;
};

// Decodes FtraceEventBundle messages. Needs nothing from other packets, so each thread has its own.
class BundleDecoder {
 public:
  // Throws protozero::exception.
  BundleInfo decode(std::string_view bundle, EventBatch& batch);

 private:
  void decode_event(std::string_view event, BundleInfo& info, EventBatch& batch) const;
  void read_columns(std::string_view compact, EventBatch& batch);
  void decode_compact(BundleInfo& info, EventBatch& batch);
  std::optional<Nanos> note_time(std::uint64_t timestamp, BundleInfo& info) const;

  std::vector<std::string_view> events_;
  std::uint64_t to_boot_time_ = 0;
  // CompactSched's columns by field number, and its thread names.
  std::array<std::vector<std::uint64_t>, 13> columns_;
  std::vector<StringId> names_;
};

}  // namespace frameowl::perfetto
