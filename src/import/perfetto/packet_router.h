#pragma once

#include <map>

#include "import/perfetto/frame_timeline.h"
#include "import/perfetto/ftrace_clock.h"
#include "import/perfetto/gpu.h"
#include "import/perfetto/log.h"
#include "import/perfetto/profiles.h"
#include "import/perfetto/recording_account.h"
#include "import/perfetto/sequence.h"
#include "import/perfetto/system_state.h"
#include "import/perfetto/track_events.h"

namespace frameowl::perfetto {

struct DecodedPacket {
  Packet packet;
  // What decoding an ftrace packet left over.
  BundleInfo bundle;
};

// The part of reading that depends on earlier packets. Gets every packet, in the order of the file.
class PacketRouter {
 public:
  // Takes the packets of a chunk, and the events that its ftrace bundles held.
  void route(std::span<DecodedPacket> packets, EventBatch& batch);
  void note_damage(std::uint64_t packets) { account_.note_damage(packets); }
  void note_remote_machine() { account_.note_unread("another machine"); }
  bool has_packets() const { return !sequences_.empty(); }

  Run finish(bool ended_inside_packet, unsigned threads);

 private:
  void read_in_sequence(const Packet& packet, const BundleInfo& bundle);
  void read_payload(const Packet& packet, std::optional<Timestamp> time, Sequence& sequence);
  void read_timed_payload(const Packet& packet, Timestamp time, Sequence& sequence);

  RunBuilder builder_;
  Clocks clocks_;
  FtraceClock ftrace_clock_;
  std::map<std::uint32_t, Sequence> sequences_;
  RecordingAccount account_{builder_};
  SystemStateReader system_{builder_};
  TrackEventReader track_events_{builder_};
  ProfileReader profiles_{builder_};
  GpuReader gpu_{builder_};
  LogReader log_{builder_};
  FrameTimelineReader frame_timeline_;
  std::vector<MemoryReport> memory_reports_;
};

}  // namespace frameowl::perfetto
