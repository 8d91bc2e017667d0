#include "sim/perfetto_writer/profiles.h"

namespace frameowl::perfetto::writer {
namespace {

enum Payload { kProfilePacket = 37, kPerfSample = 66 };
enum Table { kFunctionNames = 5, kFrames, kCallstacks, kBuildIds = 16, kMappingPaths = 17, kMappings = 19 };
enum PerfSampleField { kCpu = 1, kPid, kTid, kCallstackIid, kRecordsLost = 17 };

}  // namespace

std::int64_t Profiles::intern_library(const StackFrame& frame, Message& interned) {
  enum { kBuildId = 2, kPathStringIds = 7 };
  Message mapping = packets_.message();
  if (!frame.build_id.empty())
    mapping.number(kBuildId, interned_.intern(kBuildIds, frame.build_id, interned));
  std::string_view path = frame.library;
  while (!path.empty()) {
    const std::string_view part = path.substr(0, path.find('/'));
    if (!part.empty()) mapping.number(kPathStringIds, interned_.intern(kMappingPaths, part, interned));
    path.remove_prefix(std::min(path.size(), part.size() + 1));
  }
  return interned_.intern(kMappings, mapping, interned);
}

std::int64_t Profiles::intern(const CallStack& stack, Message& interned) {
  enum { kFrameIds = 2 };
  enum { kFunctionNameId = 2, kMappingId, kRelPc, kLineNumber = 6 };
  Message callstack = packets_.message();
  for (const StackFrame& frame : stack) {
    Message entry = packets_.message();
    entry.number(kFunctionNameId, interned_.intern(kFunctionNames, frame.function, interned));
    entry.number(kMappingId, intern_library(frame, interned));
    if (frame.address != 0) entry.number(kRelPc, frame.address);
    if (frame.line != 0) entry.number(kLineNumber, frame.line);
    callstack.number(kFrameIds, interned_.intern(kFrames, entry, interned));
  }
  return interned_.intern(kCallstacks, callstack, interned);
}

void Profiles::sample_at_tracepoint(Nanos time, std::string_view name) {
  enum { kName = 1, kTimebase = 1, kTracepoint = 3, kSampleDefaults = 12, kDefaults = 59 };
  const Message timebase = packets_.message().message(kTracepoint, packets_.message().text(kName, name));
  const Message defaults = packets_.message().message(kTimebase, timebase);
  add(time, kDefaults, packets_.message().message(kSampleDefaults, defaults), packets_.message());
}

void Profiles::sample(Nanos time, const Task& thread, const CallStack& stack, std::uint32_t cpu) {
  Message interned = packets_.message();
  Message out = packets_.message().number(kCpu, cpu).number(kPid, thread.pid).number(kTid, thread.tid);
  add(time, kPerfSample, out.number(kCallstackIid, intern(stack, interned)), interned);
}

void Profiles::lost_samples(Nanos time, std::int64_t count) {
  add(time, kPerfSample, packets_.message().number(kCpu, 0).number(kRecordsLost, count), packets_.message());
}

void Profiles::heap_dump(Nanos time, const Task& process, const std::vector<Allocations>& sites,
                         bool overran) {
  enum { kProcessDumps = 5, kIndex = 7 };
  enum { kDumpPid = 1, kSamples, kBufferOverran = 7, kTimestamp = 9, kHeapName = 11 };
  enum { kCallstackId = 1, kSelfAllocated, kSelfFreed, kAllocCount = 5, kFreeCount };
  Message interned = packets_.message();
  Message dump = packets_.message().number(kDumpPid, process.pid).number(kTimestamp, time);
  dump.text(kHeapName, "libc.malloc").number(kBufferOverran, overran);
  for (const Allocations& site : sites) {
    Message out = packets_.message().number(kCallstackId, intern(site.stack, interned));
    out.number(kSelfAllocated, site.allocated_bytes).number(kSelfFreed, site.freed_bytes);
    dump.message(kSamples,
                 out.number(kAllocCount, site.allocated_count).number(kFreeCount, site.freed_count));
  }
  add(time, kProfilePacket, packets_.message().message(kProcessDumps, dump).number(kIndex, dumps_++),
      interned);
}

void Profiles::add(Nanos time, std::uint32_t field, const Message& payload, const Message& interned) {
  Message fields = packets_.message().number(packet::kTimestamp, time).message(field, payload);
  const bool started = std::exchange(started_, true);
  fields.number(packet::kSequenceFlags, started ? packet::kNeedsState : packet::kStateCleared);
  if (!interned.bytes().empty()) fields.message(packet::kInternedData, interned);
  packets_.add(lane_, {time, std::move(fields)});
}

}  // namespace frameowl::perfetto::writer
