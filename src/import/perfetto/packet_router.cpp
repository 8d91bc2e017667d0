#include "import/perfetto/packet_router.h"

#include "base/parallel.h"
#include "import/flutter_budget.h"
#include "import/perfetto/run_notes.h"

namespace frameowl::perfetto {

void PacketRouter::route(std::span<DecodedPacket> packets, EventBatch& batch) {
  for (const DecodedPacket& decoded : packets) ftrace_clock_.learn(decoded.bundle);
  ftrace_clock_.convert(batch);
  builder_.add(batch);
  for (auto& [packet, bundle] : packets) {
    ftrace_clock_.convert(bundle);
    account_.note_packet(packet);
    try {
      read_in_sequence(packet, bundle);
    } catch (const protozero::exception&) {
      account_.note_damage(1);
    }
    if (packet.kind == Payload::kFtrace) account_.note_bundle(bundle);
    memory_reports_.insert(memory_reports_.end(), bundle.memory_reports.begin(), bundle.memory_reports.end());
  }
}

// In one piece, so that the time stays in registers on its way to the most frequent payload.
[[gnu::flatten]] void PacketRouter::read_in_sequence(const Packet& packet, const BundleInfo& bundle) {
  Sequence& sequence = sequences_[packet.sequence];
  const bool readable = sequence.enter(packet);
  const std::optional<Timestamp> time = readable ? sequence.advance_to(packet) : std::nullopt;
  // The flag is also set on a writer's first packet.
  if (std::exchange(sequence.has_packets, true) && packet.follows_gap && !packet.first_on_sequence) {
    if (packet.kind == Payload::kFtrace) {
      account_.note_ftrace_gap();
    } else {
      sequence.open_gaps.push_back(account_.open_gap(sequence.last_time, packet.kind));
    }
  }
  if (time) {
    sequence.last_time.emplace(Timestamp{time->clock, time->value});
    if (packet.kind == Payload::kFrameTimeline) account_.note_time(*time);
    for (const std::size_t gap : sequence.open_gaps) account_.close_gap(gap, *time);
    sequence.open_gaps.clear();
  }

  for (BlockedReason reason : bundle.blocked_reasons) {
    reason.function = readable ? builder_.intern(sequence.text(Table::kKernelSymbols, reason.function)) : 0;
    builder_.add(reason);
  }
  if (time && packet.kind == Payload::kFrameTimeline)
    return frame_timeline_.read(packet.payload, *time, builder_);
  if (readable) read_payload(packet, time, sequence);
}

[[gnu::noinline]] void PacketRouter::read_payload(const Packet& packet, std::optional<Timestamp> time,
                                                  Sequence& sequence) {
  const std::string_view payload = packet.payload;
  switch (packet.kind) {
    case Payload::kClockSnapshot: return sequence.read_snapshot(payload, clocks_);
    case Payload::kTraceConfig: return account_.read_config(payload);
    case Payload::kSystemInfo: return account_.read_system_info(payload);
    case Payload::kServiceEvent: return account_.read_service_event(payload, time);
    case Payload::kFtraceStats: return account_.read_ftrace_stats(payload);
    case Payload::kTraceStats: return account_.read_trace_stats(payload);
    case Payload::kAttributes: return read_run_notes(payload, builder_.trace().capture);
    case Payload::kProcessTree: return system_.read_process_tree(payload, time);
    case Payload::kPackages: return system_.read_packages(payload);
    case Payload::kCpuInfo: return system_.read_cpus(payload);
    case Payload::kTrackDescriptor: return track_events_.read_track(payload, sequence);
    case Payload::kProcessDescriptor: track_events_.read_process(payload); break;
    case Payload::kThreadDescriptor: return track_events_.read_thread(payload, sequence);
    case Payload::kTrackEvent: return track_events_.read_event(payload, time, sequence);
    case Payload::kGpuCounters: return gpu_.read_counters(payload, time, sequence);
    case Payload::kGpuStage: return gpu_.read_stage(payload, time, sequence);
    case Payload::kLog: return log_.read(payload);
    case Payload::kPowerRails: return system_.read_power_rails(payload, time);
    case Payload::kModuleSymbols: return profiles_.read_symbols(payload);
    case Payload::kHeapProfile: return profiles_.read_heap_packet(packet, sequence);
    default:
      if (time) read_timed_payload(packet, *time, sequence);
  }
}

void PacketRouter::read_timed_payload(const Packet& packet, Timestamp time, Sequence& sequence) {
  switch (packet.kind) {
    case Payload::kProcessStats: return system_.read_process_stats(packet.payload, time);
    case Payload::kSysStats: return system_.read_system_stats(packet.payload, time);
    case Payload::kGpuMemory: return system_.read_gpu_memory(packet.payload, time);
    case Payload::kBattery: return system_.read_battery(packet.payload, time);
    case Payload::kPerfSample: return profiles_.read_sample(packet.payload, time, sequence);
    default: break;
  }
}

Run PacketRouter::finish(bool ended_inside_packet, unsigned threads) {
  builder_.trace().capture.format = "perfetto";
  // Kernel events are most of a trace, so the rest comes to their clock.
  if (account_.has_ftrace()) clocks_.set_trace_clock(kBootClock);
  clocks_.settle();
  account_.cut_incomplete_start();
  std::uint64_t unplaced_frames = 0;
  // Assembly starts on one thread, which leaves another free.
  parallel_for(2, threads, [&](std::size_t job) {
    if (job == 1) {
      unplaced_frames = frame_timeline_.pair(clocks_);
      return;
    }
    account_.note_damage(system_.finish(clocks_));
    account_.note_damage(track_events_.finish(clocks_));
    builder_.assemble(threads);
  });
  add_memory_counters(std::move(memory_reports_), builder_);
  account_.note_damage(unplaced_frames);
  frame_timeline_.finish(builder_);
  account_.note_damage(profiles_.finish(clocks_));
  account_.note_damage(gpu_.finish(clocks_));
  log_.finish(clocks_);
  account_.finish(clocks_, ended_inside_packet);
  Run run = builder_.finish();
  account_.observe(run);
  if (track_events_.is_flutters()) {
    settle_flutter_period(run);
    // Dart's own recorder has no config, and no source to add.
    if (!account_.has_ftrace() && run.capture.requested_sources.empty()) run.capture.format = "flutter";
  }
  return run;
}

}  // namespace frameowl::perfetto
