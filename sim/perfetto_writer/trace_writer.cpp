#include "sim/perfetto_writer/trace_writer.h"

#include "import/perfetto/reader.h"

namespace frameowl::perfetto::writer {
namespace {

enum Payload : std::uint32_t {
  kProcessTree = 2,
  kClockSnapshot = 6,
  kSysStats = 7,
  kProcessStats = 9,
  kTraceConfig = 33,
  kFtraceStatsPayload = 34,
  kTraceStats = 35,
  kSystemInfo = 45,
  kPackagesList = 47,
  kCpuInfo = 67,
  kServiceEvent = 69,
};

constexpr std::size_t kMaxCommBytes = 15;

template <class Key>
void add_pairs(Message& to, std::uint32_t field, const std::map<Key, std::int64_t>& pairs) {
  enum { kKey = 1, kValue };
  for (const auto& [key, value] : pairs) {
    to.message(field, to.child().number(kKey, static_cast<std::int64_t>(key)).number(kValue, value));
  }
}

void add_texts(Message& to, std::uint32_t field, const std::vector<std::string>& texts) {
  for (const std::string& text : texts) to.text(field, text);
}

Message ftrace_config(Message out, const Config& config) {
  enum { kFtraceEvents = 1, kAtraceCategories, kAtraceApps };
  add_texts(out, kFtraceEvents, config.ftrace_events);
  add_texts(out, kAtraceCategories, config.atrace_categories);
  add_texts(out, kAtraceApps, config.atrace_apps);
  return out;
}

}  // namespace

TraceWriter::TraceWriter(const Encoding& encoding, const Device& device) : encoding_(encoding) {
  enum { kUtsname = 1, kFingerprint, kSdkVersion = 5 };
  enum { kSysname = 1, kRelease = 3 };
  Message info = message();
  info.message(kUtsname, message().text(kSysname, "Linux").text(kRelease, device.kernel_release));
  info.text(kFingerprint, std::string(kSimulatedFingerprintPrefix) + "/writer");
  add(kService, 0, kSystemInfo, info.number(kSdkVersion, device.android_sdk));
}

void TraceWriter::add(Sequence sequence, Nanos time, std::uint32_t field, const Message& payload) {
  Message fields = message();
  if (time != 0) fields.number(packet::kTimestamp, time);
  packets_.add({sequence}, {time, fields.message(field, payload)});
}

Task TraceWriter::process(std::int32_t pid, std::string_view name, std::int64_t uid, Nanos listed_at) {
  enum { kProcessesField = 1 };
  enum { kPid = 1, kParentPid, kCmdline, kUid = 5 };
  const Message entry =
      message().number(kPid, pid).number(kParentPid, 1).text(kCmdline, name).number(kUid, uid);
  add(kProcesses, listed_at, kProcessTree, message().message(kProcessesField, entry));
  // Android names an app's main thread with the tail of its package.
  return {pid, pid, std::string(name.substr(name.size() - std::min(name.size(), kMaxCommBytes)))};
}

Task TraceWriter::thread(const Task& process, std::int32_t tid, std::string_view name, Nanos listed_at) {
  enum { kThreads = 2 };
  enum { kTid = 1, kName, kTgid };
  Task task{tid, process.pid, std::string(name.substr(0, kMaxCommBytes))};
  const Message entry = message().number(kTid, tid).text(kName, task.name).number(kTgid, task.pid);
  add(kProcesses, listed_at, kProcessTree, message().message(kThreads, entry));
  return task;
}

void TraceWriter::slice(const Task& thread, Interval span, std::string_view name, std::uint32_t cpu) {
  at(span.start, cpu, thread).begin(name);
  at(span.end, cpu, thread).end();
}

void TraceWriter::clock_snapshot(Nanos boot, const std::map<Clock, Nanos>& others) {
  enum { kClocks = 1, kPrimaryTraceClock };
  std::map<Clock, Nanos> clocks = others;
  clocks[Clock::kBoot] = boot;
  Message snapshot = message().number(kPrimaryTraceClock, static_cast<std::int64_t>(Clock::kBoot));
  add_pairs(snapshot, kClocks, clocks);
  add(kService, 0, kClockSnapshot, snapshot);
}

void TraceWriter::cpus(const std::vector<CpuSpec>& specs) {
  enum { kCpus = 1 };
  enum { kProcessor = 1, kFrequencies, kCapacity };
  Message info = message();
  for (const CpuSpec& spec : specs) {
    Message cpu = message().text(kProcessor, "simulated");
    for (const std::int64_t khz : spec.frequencies_khz) cpu.number(kFrequencies, khz);
    info.message(kCpus, cpu.number(kCapacity, spec.capacity));
  }
  add(kSystem, 0, kCpuInfo, info);
}

void TraceWriter::package(const PackageSpec& spec) {
  enum { kPackagesField = 1 };
  enum { kName = 1, kUid, kDebuggable, kVersionCode = 5 };
  Message entry = message().text(kName, spec.name).number(kUid, spec.uid);
  entry.number(kDebuggable, spec.debuggable).number(kVersionCode, spec.version_code);
  add(kPackages, 0, kPackagesList, message().message(kPackagesField, entry));
}

void TraceWriter::process_stats(Nanos time, const Task& process, const ProcessMemory& memory) {
  enum { kProcessesField = 1 };
  enum { kPid = 1, kRss = 3, kAnon, kFile, kSwap = 7, kOomScore = 10 };
  Message entry = message().number(kPid, process.pid);
  if (memory.rss_kb) entry.number(kRss, *memory.rss_kb);
  if (memory.anon_kb) entry.number(kAnon, *memory.anon_kb);
  if (memory.file_kb) entry.number(kFile, *memory.file_kb);
  if (memory.swap_kb) entry.number(kSwap, *memory.swap_kb);
  if (memory.oom_score) entry.number(kOomScore, *memory.oom_score);
  add(kProcesses, time, kProcessStats, message().message(kProcessesField, entry));
}

void TraceWriter::system_stats(Nanos time, const SystemStats& stats) {
  enum { kMeminfo = 1, kCpuKhz = 11, kPsi = 14, kThermalZone, kGpuMhz = 17 };
  enum { kZoneName = 1, kZoneCelsius, kZoneType };
  Message out = message();
  add_pairs(out, kMeminfo, stats.memory_kb);
  add_pairs(out, kPsi, stats.stalled);
  for (const std::int64_t khz : stats.cpu_khz) out.number(kCpuKhz, khz);
  for (const std::int64_t mhz : stats.gpu_mhz) out.number(kGpuMhz, mhz);
  int index = 0;
  for (const auto& [type, celsius] : stats.celsius) {
    Message zone = message().text(kZoneName, "thermal_zone" + std::to_string(index++));
    out.message(kThermalZone, zone.number(kZoneCelsius, celsius).text(kZoneType, type));
  }
  add(kSystem, time, kSysStats, out);
}

void TraceWriter::config(const Config& config) {
  enum { kBuffers = 1, kDataSources };
  enum { kSizeKb = 1, kFillPolicy = 4, kRingBuffer = 1, kDiscard = 2 };
  enum { kSourceConfig = 1, kName = 1, kTargetBuffer = 2, kFtraceConfig = 100 };
  Message out = message();
  for (const Config::Buffer& buffer : config.buffers) {
    const std::int64_t policy = buffer.discard ? kDiscard : kRingBuffer;
    out.message(kBuffers, message().number(kSizeKb, buffer.size_kb).number(kFillPolicy, policy));
  }
  for (const Config::Source& source : config.sources) {
    Message entry = message().text(kName, source.name).number(kTargetBuffer, source.buffer);
    if (source.name == "linux.ftrace") entry.message(kFtraceConfig, ftrace_config(message(), config));
    out.message(kDataSources, message().message(kSourceConfig, entry));
  }
  add(kService, 0, kTraceConfig, out);
}

void TraceWriter::tracing_started(Nanos time) {
  enum { kTracingStarted = 2 };
  add(kService, time, kServiceEvent, message().number(kTracingStarted, 1));
}

void TraceWriter::ftrace_stats(const FtraceStats& stats) {
  enum { kPhase = 1, kCpuStats, kAtraceErrors = 5, kUnknownEvents, kFailedEvents };
  enum { kCpu = 1, kOverrun = 3 };
  Message out = message().number(kPhase, static_cast<std::int64_t>(stats.phase));
  for (std::size_t cpu = 0; cpu < stats.overruns.size(); ++cpu) {
    out.message(kCpuStats, message().number(kCpu, cpu).number(kOverrun, stats.overruns[cpu]));
  }
  if (!stats.atrace_errors.empty()) out.text(kAtraceErrors, stats.atrace_errors);
  add_texts(out, kUnknownEvents, stats.unknown_events);
  add_texts(out, kFailedEvents, stats.failed_events);
  packets_.add({kFtraceStats}, {kMaxTime, message().message(kFtraceStatsPayload, out)});
}

void TraceWriter::trace_stats(const TraceStats& stats) {
  enum { kBufferStats = 1, kChunksDiscarded = 8, kFinalFlushOutcome = 15 };
  enum { kFlushSucceeded = 1, kFlushFailed };
  enum { kBytesWritten = 1, kOverwritten = 3, kBufferSize = 12, kDiscarded = 18, kWriterPacketLoss };
  Message out = message().number(kChunksDiscarded, stats.chunks_discarded);
  for (const TraceStats::Buffer& buffer : stats.buffers) {
    Message entry =
        message().number(kBufferSize, buffer.size_bytes).number(kBytesWritten, buffer.written_bytes);
    entry.number(kOverwritten, buffer.chunks_overwritten).number(kDiscarded, buffer.chunks_discarded);
    out.message(kBufferStats, entry.number(kWriterPacketLoss, buffer.writer_packet_losses));
  }
  out.number(kFinalFlushOutcome, stats.final_flush_failed ? kFlushFailed : kFlushSucceeded);
  packets_.add({kService}, {kMaxTime, message().message(kTraceStats, out)});
}

std::string TraceWriter::take_bytes() {
  ftrace_.write_bundles(kFtrace, packets_);
  std::string taken = packets_.bytes();
  ftrace_.clear();
  packets_.clear();
  return taken;
}

std::string TraceWriter::bytes() const {
  PacketLog packets = packets_;
  ftrace_.write_bundles(kFtrace, packets);
  return packets.bytes();
}

}  // namespace frameowl::perfetto::writer
