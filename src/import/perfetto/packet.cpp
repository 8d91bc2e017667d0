#include "import/perfetto/packet.h"

#include "import/perfetto/fields.h"

namespace frameowl::perfetto {
namespace {

std::optional<std::string_view> find_source(Payload payload) {
  switch (payload) {
    case Payload::kFtrace:
    case Payload::kFtraceStats: return "linux.ftrace";
    case Payload::kProcessTree:
    case Payload::kProcessStats: return "linux.process_stats";
    case Payload::kSysStats: return "linux.sys_stats";
    case Payload::kCpuInfo: return "linux.system_info";
    case Payload::kPerfSample: return "linux.perf";
    case Payload::kTrackEvent:
    case Payload::kTrackDescriptor:
    case Payload::kProcessDescriptor:
    case Payload::kThreadDescriptor: return "track_event";
    case Payload::kHeapProfile: return "android.heapprofd";
    case Payload::kPackages: return "android.packages_list";
    case Payload::kGpuCounters: return "gpu.counters";
    case Payload::kGpuStage: return "gpu.renderstages";
    case Payload::kGpuMemory: return "android.gpu.memory";
    case Payload::kFrameTimeline: return "android.surfaceflinger.frametimeline";
    case Payload::kLog: return "android.log";
    case Payload::kBattery:
    case Payload::kPowerRails: return "android.power";
    case Payload::kModuleSymbols:
    case Payload::kClockSnapshot:
    case Payload::kTraceConfig:
    case Payload::kTraceStats:
    case Payload::kSystemInfo:
    case Payload::kServiceEvent:
    case Payload::kAttributes:
    case Payload::kZlibPackets:
    case Payload::kZstdPackets: return "";
    default: break;
  }
  const std::string_view unread = unread_source_of(payload);
  return unread.empty() ? std::nullopt : std::optional(unread);
}

}  // namespace

std::string_view unread_source_of(Payload payload) {
  switch (static_cast<std::uint32_t>(payload)) {
    case 4: return "linux.inode_file_map";
    case 54: return "org.chromium.sampler_profiler";
    case 56: return "android.java_hprof";
    case 57: return "android.surfaceflinger.frame";
    case 62: return "vulkan.memory_tracker";
    case 64: return "deobfuscation_mapping";
    case 68: return "linux.smaps";
    case 83: return "android.game_interventions";
    case 84: return "android.statsd";
    case 86: return "android.system_property";
    case 88:
    case 92: return "android.network_packets";
    case 93: return "android.surfaceflinger.layers";
    case 94: return "android.surfaceflinger.transactions";
    case 104: return "android.protolog";
    case 112: return "winscope";
    default: return {};
  }
}

std::string_view source_of(Payload payload) { return find_source(payload).value_or(""); }

Packet Packet::parse(std::string_view bytes) {
  Packet packet;
  packet.size = bytes.size();
  for_each_field(bytes, [&](const Field& field) {
    switch (field.number) {
      case 8: packet.timestamp = field.value; break;
      case 10: packet.sequence = field.uint32(); break;
      case 12: packet.interned_data = field.bytes; break;
      case 13:
        packet.clears_state |= (field.value & 1) != 0;
        packet.needs_state = (field.value & 2) != 0;
        break;
      case 41: packet.clears_state |= field.flag(); break;
      case 42: packet.follows_gap = field.flag(); break;
      case 58: packet.clock = field.uint32(); break;
      case 59: packet.defaults = field.bytes; break;
      case 87: packet.first_on_sequence = field.flag(); break;
      case 98: packet.remote = field.flag(); break;
      default:
        if (const auto kind = static_cast<Payload>(field.number);
            field.bytes.data() != nullptr && find_source(kind)) {
          packet.kind = kind;
          packet.payload = field.bytes;
        }
    }
  });
  return packet;
}

}  // namespace frameowl::perfetto
