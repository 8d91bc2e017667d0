#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "import/perfetto/clocks.h"
#include "import/perfetto/ftrace_bundle.h"
#include "import/perfetto/packet.h"
#include "model/assembly/run_builder.h"

namespace frameowl::perfetto {

// What the recorder says about itself: its config, and what was lost on the way to the file.
class RecordingAccount {
 public:
  explicit RecordingAccount(RunBuilder& builder) : builder_(builder), capture_(builder.trace().capture) {}

  void read_config(std::string_view config);
  void read_system_info(std::string_view info);
  void read_service_event(std::string_view event, std::optional<Timestamp> time);
  void read_ftrace_stats(std::string_view stats);
  void read_trace_stats(std::string_view stats);
  void note_bundle(const BundleInfo& bundle);
  void note_packet(const Packet& packet) { payload_bytes_[packet.kind] += packet.size; }
  // Packets of one writer are missing, up to its next one that can be read and has a time.
  std::size_t open_gap(std::optional<Timestamp> before) {
    gaps_.emplace_back(before, std::nullopt);
    return gaps_.size() - 1;
  }
  void close_gap(std::size_t gap, Timestamp after) { gaps_[gap].second = after; }
  // Ftrace packets are missing, and nothing says whose: every CPU has a gap up to its next bundle.
  void note_ftrace_gap();
  void note_damage(std::uint64_t count) { damaged_ += count; }

  bool has_ftrace() const { return !cpus_.empty(); }
  // Before and after RunBuilder::assemble.
  void cut_incomplete_start();
  void finish(const Clocks& clocks, bool ended_inside_packet);

 private:
  struct CpuRecord {
    Nanos complete_from = kMaxTime;
    Nanos last_event = 0;
    // An index into `ftrace_gaps_`.
    std::optional<std::size_t> open_gap;
    // The kernel's count of lost events at the start and at the end.
    std::optional<std::uint64_t> lost_at_start;
    std::optional<std::uint64_t> lost_at_end;
  };

  void read_data_source(std::string_view source);
  void add_kernel_losses();
  void add_buffer_losses();
  void add_gaps(const Clocks& clocks);

  RunBuilder& builder_;
  Capture& capture_;
  std::map<std::uint32_t, CpuRecord> cpus_;
  std::map<Payload, std::uint64_t> payload_bytes_;
  std::vector<Interval> kernel_gaps_;
  std::vector<Interval> ftrace_gaps_;
  std::vector<std::pair<std::optional<Timestamp>, std::optional<Timestamp>>> gaps_;
  // Its counters are running totals, so only the last counts.
  std::optional<std::string> trace_stats_;
  std::optional<Nanos> tracing_started_;
  bool writers_lost_packets_ = false;
  bool keeps_old_events_ = false;
  std::uint64_t damaged_ = 0;
};

}  // namespace frameowl::perfetto
