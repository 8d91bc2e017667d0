#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/units.h"

// What the tracing service and its probes write about the device and the recording.
namespace frameowl::perfetto::writer {

struct Device {
  int android_sdk = 35;
  // It decides what the bits of a thread's state mean.
  std::string kernel_release = "6.1.0";
};

struct CpuSpec {
  std::vector<std::int64_t> frequencies_khz;
  std::int64_t capacity = 1024;
};

struct PackageSpec {
  std::string name;
  std::int64_t uid = 0;
  bool debuggable = false;
  std::int64_t version_code = 1;
};

struct ProcessMemory {
  std::optional<std::int64_t> rss_kb;
  std::optional<std::int64_t> anon_kb;
  std::optional<std::int64_t> file_kb;
  std::optional<std::int64_t> swap_kb;
  std::optional<std::int64_t> oom_score;
};

enum class Meminfo { kAvailable = 3, kSwapFree = 16 };
enum class Pressure { kMemorySome = 5, kMemoryFull };

struct SystemStats {
  std::map<Meminfo, std::int64_t> memory_kb;
  std::map<Pressure, Nanos> stalled;
  std::vector<std::int64_t> cpu_khz;
  std::vector<std::int64_t> gpu_mhz;
  std::map<std::string, std::int64_t> celsius;
};

struct Config {
  struct Buffer {
    std::int64_t size_kb = 65536;
    bool discard = false;
  };
  struct Source {
    std::string name;
    std::uint32_t buffer = 0;
  };

  std::vector<Buffer> buffers = {Buffer{}};
  std::vector<Source> sources;
  // For the source "linux.ftrace".
  std::vector<std::string> ftrace_events;
  std::vector<std::string> atrace_categories;
  std::vector<std::string> atrace_apps;
};

struct FtraceStats {
  enum class Phase { kStart = 1, kEnd };

  Phase phase = Phase::kEnd;
  // Running totals of overwritten events, by CPU.
  std::vector<std::int64_t> overruns;
  std::vector<std::string> unknown_events;
  std::vector<std::string> failed_events;
  std::string atrace_errors;
};

struct TraceStats {
  struct Buffer {
    std::int64_t size_bytes = 0;
    std::int64_t written_bytes = 0;
    std::int64_t chunks_overwritten = 0;
    std::int64_t chunks_discarded = 0;
    std::int64_t writer_packet_losses = 0;
  };

  std::vector<Buffer> buffers;
  bool final_flush_failed = false;
  // Unlike a buffer's, this is no loss.
  std::int64_t chunks_discarded = 0;
};

}  // namespace frameowl::perfetto::writer
