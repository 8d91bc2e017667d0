#pragma once

#include <map>
#include <string>
#include <string_view>

#include "sim/perfetto_writer/frame_timeline.h"
#include "sim/perfetto_writer/kernel_events.h"
#include "sim/perfetto_writer/profiles.h"
#include "sim/perfetto_writer/records.h"
#include "sim/perfetto_writer/track_events.h"

namespace frameowl::perfetto::writer {

// Writes Perfetto traces that are marked as simulated. It shares no field numbers with the reader, so that
// each checks the other. Times are on the boot clock unless something else is said.
//
//   TraceWriter trace;
//   const Task ui = trace.process(100, "com.example.owl");
//   trace.at(1000, /*cpu=*/0, idle_task()).switch_to(ui);
//   trace.slice(ui, {2000, 5000}, "inflate");
//   const std::string file = trace.bytes();
class TraceWriter {
 public:
  explicit TraceWriter(const Encoding& encoding = {}, const Device& device = {});
  TraceWriter(const TraceWriter&) = delete;
  TraceWriter& operator=(const TraceWriter&) = delete;

  // These list a task in the process tree. One that only the kernel's events name is just a Task.
  Task process(std::int32_t pid, std::string_view name, std::int64_t uid = 0, Nanos listed_at = 0);
  Task thread(const Task& process, std::int32_t tid, std::string_view name, Nanos listed_at = 0);

  // Kernel events may be added in any order; those at one time on one CPU keep theirs.
  KernelEvents at(Nanos time, std::uint32_t cpu, const Task& running) {
    return {ftrace_, time, cpu, running};
  }
  void slice(const Task& thread, Interval span, std::string_view name, std::uint32_t cpu = 0);

  // Each call starts a sequence, which must not outlive this writer.
  FrameTimeline frame_timeline(Clock clock = Clock::kBoot) { return {packets_, ++sequences_, clock}; }
  Profiles profiles() { return {packets_, ++sequences_}; }
  TrackEvents track_events(const Task& thread, Nanos start, TrackEventStyle style = {}) {
    return {packets_, ++sequences_, thread, start, style};
  }

  // What the other clocks read at `boot`.
  void clock_snapshot(Nanos boot, const std::map<Clock, Nanos>& others);
  void cpus(const std::vector<CpuSpec>& specs);
  void package(const PackageSpec& spec);
  void process_stats(Nanos time, const Task& process, const ProcessMemory& memory);
  void system_stats(Nanos time, const SystemStats& stats);

  void config(const Config& config);
  void tracing_started(Nanos time);
  void ftrace_stats(const FtraceStats& stats);
  void trace_stats(const TraceStats& stats);

  // For a packet that nothing above writes: fill a message() with the fields of a TracePacket.
  Message message() const { return packets_.message(); }
  void raw_packet(Nanos time, const Message& fields) { packets_.add({kRaw}, {time, fields}); }

  std::string bytes() const;
  // What was added since the last call. Each sequence begins anew in it.
  std::string take_bytes();

 private:
  enum Sequence : std::uint32_t { kService = 1, kFtrace, kFtraceStats, kProcesses, kSystem, kPackages, kRaw };

  // A time of 0 writes no timestamp.
  void add(Sequence sequence, Nanos time, std::uint32_t field, const Message& payload);

  Encoding encoding_;
  PacketLog packets_{encoding_};
  FtraceLog ftrace_{encoding_};
  std::uint32_t sequences_ = kRaw;
};

}  // namespace frameowl::perfetto::writer
