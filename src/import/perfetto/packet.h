#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace frameowl::perfetto {

// The kinds of packet that are read, by their field number in TracePacket.
enum class Payload : std::uint32_t {
  kOther = 0,
  kFtrace = 1,
  kProcessTree = 2,
  kClockSnapshot = 6,
  kSysStats = 7,
  kProcessStats = 9,
  kTrackEvent = 11,
  kTraceConfig = 33,
  kFtraceStats = 34,
  kTraceStats = 35,
  kHeapProfile = 37,
  kBattery = 38,
  kLog = 39,
  kPowerRails = 40,
  kProcessDescriptor = 43,
  kThreadDescriptor = 44,
  kSystemInfo = 45,
  kPackages = 47,
  kZlibPackets = 50,
  kGpuCounters = 52,
  kGpuStage = 53,
  kTrackDescriptor = 60,
  kModuleSymbols = 61,
  kPerfSample = 66,
  kCpuInfo = 67,
  kServiceEvent = 69,
  kGpuMemory = 71,
  kFrameTimeline = 76,
  kAttributes = 126,
  kZstdPackets = 133,
};

// The data source that writes such packets, or empty for the tracing service's own.
std::string_view source_of(Payload payload);
// The same for a kind that is not read; empty for one that is, or that is not known.
std::string_view unread_source_of(Payload payload);

// A TracePacket's own fields, with its payload still encoded.
struct Packet {
  // Throws protozero::exception.
  static Packet parse(std::string_view bytes);

  Payload kind = Payload::kOther;
  std::string_view payload;
  std::string_view interned_data;
  std::optional<std::string_view> defaults;
  std::size_t size = 0;
  std::optional<std::uint64_t> timestamp;
  // 0 for the sequence's default.
  std::uint32_t clock = 0;
  std::uint32_t sequence = 0;
  bool clears_state = false;
  bool needs_state = false;
  bool follows_gap = false;
  bool first_on_sequence = false;
  // Recorded by another machine, such as a virtual one, with its own pids and clocks.
  bool remote = false;
};

}  // namespace frameowl::perfetto
