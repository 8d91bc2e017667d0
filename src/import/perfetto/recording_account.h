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
  std::size_t open_gap(std::optional<Timestamp> before, Payload writes) {
    gaps_.push_back({before, std::nullopt, writes});
    return gaps_.size() - 1;
  }
  void close_gap(std::size_t gap, Timestamp after) { gaps_[gap].after = after; }
  // Ftrace packets are missing, and nothing says whose: every CPU has a gap up to its next bundle.
  void note_ftrace_gap();
  void note_time(Timestamp time);
  void note_unread(std::string_view source);
  void note_damage(std::uint64_t count) { damaged_ += count; }

  bool has_ftrace() const { return !cpus_.empty(); }
  // Before and after RunBuilder::assemble.
  void cut_incomplete_start();
  void finish(const Clocks& clocks, bool ended_inside_packet);
  // Of the finished run.
  void observe(Run& run) const;

 private:
  struct CpuRecord {
    Nanos complete_from = kMaxTime;
    Nanos first_event = kMaxTime;
    Nanos last_event = 0;
    // An index into `ftrace_gaps_`.
    std::optional<std::size_t> open_gap;
    // The kernel's count of lost events at the start and at the end.
    std::optional<std::uint64_t> lost_at_start;
    std::optional<std::uint64_t> lost_at_end;
  };

  struct WriterGap {
    std::optional<Timestamp> before;
    std::optional<Timestamp> after;
    Payload writes = Payload::kOther;
    // Once the clocks are known.
    std::optional<Interval> window;
  };

  Nanos end_of_ragged_start() const;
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
  std::vector<WriterGap> gaps_;
  Loss::Kind kind_of_gaps_ = Loss::Kind::kSharedMemory;
  // Between traces that were joined in one file.
  std::vector<Interval> joins_;
  std::size_t configs_ = 0;
  // On the boot clock: the end of the first bundle in the file, and the latest time so far.
  std::optional<Nanos> first_bundle_end_;
  Nanos latest_ = 0;
  Nanos drain_period_ = kSecond;
  Nanos complete_from_ = 0;
  // Its counters are running totals, so only the last counts.
  std::optional<std::string> trace_stats_;
  std::optional<Nanos> tracing_started_;
  bool writers_lost_packets_ = false;
  bool keeps_old_events_ = false;
  std::uint64_t damaged_ = 0;
};

}  // namespace frameowl::perfetto
