#include "import/perfetto/profiles.h"

#include "import/perfetto/fields.h"

namespace frameowl::perfetto {
namespace {

constexpr std::uint32_t kMonotonicCoarseClock = 4;

// Wraps instead of overflowing, as the numbers come from the file.
void add_to(std::int64_t& total, std::uint64_t amount) { total = static_cast<std::int64_t>(total + amount); }

}  // namespace

void ProfileReader::read_sample(std::string_view sample, Timestamp time, Sequence& sequence) {
  enum { kPid = 2, kTid = 3, kCallstack = 4, kRecordsLost = 17, kSkippedReason = 18, kProducerEvent = 19 };
  const Message<19> fields(sample);
  lost_samples_ += fields[kRecordsLost].value;
  if (fields.has(kRecordsLost) || fields.has(kSkippedReason) || fields.has(kProducerEvent)) return;
  builder_.add(ThreadFact{kUndated, fields[kTid].uint32(), fields[kPid].uint32()});
  skipped_samples_ |= !sequence.state.samples_cpu_time;
  if (!sequence.state.samples_cpu_time) return;
  samples_.push_back({time, fields[kTid].uint32(), stack_of(fields[kCallstack].value, sequence)});
}

void ProfileReader::read_heap_packet(const Packet& packet, Sequence& sequence) {
  enum { kStrings = 1, kFrames = 2, kCallstacks = 3, kMappings = 4, kDumps = 5, kContinued = 6 };
  std::vector<std::string>& dumps = unfinished_dumps_[packet.sequence];
  bool continued = false;
  for_each_field(packet.payload, [&](const Field& field) {
    switch (field.number) {
      // Android 10 has the tables here, with one for all strings. Its build ids are left out, since it got
      // the addresses in some libraries wrong.
      case kStrings:
        sequence.intern(Table::kFunctionNames, field.bytes);
        sequence.intern(Table::kMappingPaths, field.bytes);
        break;
      case kFrames: sequence.intern(Table::kFrames, field.bytes); break;
      case kCallstacks: sequence.intern(Table::kCallstacks, field.bytes); break;
      case kMappings: sequence.intern(Table::kMappings, field.bytes); break;
      case kDumps: dumps.emplace_back(field.bytes); break;
      case kContinued: continued = field.flag(); break;
      default: break;
    }
  });
  if (continued) return;
  ++dumps_;
  for (const std::string& dump : std::exchange(dumps, {})) read_heap_dump(dump, sequence);
}

void ProfileReader::read_heap_dump(std::string_view dump, Sequence& sequence) {
  enum { kPid = 1, kSamples = 2, kRejected = 4, kOverran = 7, kCorrupted = 8, kTime = 9, kGuardrail = 10 };
  enum { kHeapName = 11, kClientError = 14 };
  enum { kCallstack = 1, kAllocated = 2, kFreed = 3, kAllocations = 5, kFrees = 6 };
  const Message<14> fields(dump);
  for (const int fault : std::array<int, 5>{kRejected, kOverran, kCorrupted, kGuardrail, kClientError}) {
    spoiled_dumps_ += fields[fault].flag() ? 1 : 0;
  }
  const StringId heap = builder_.intern(fields[kHeapName].bytes);
  const Timestamp time = {kMonotonicCoarseClock, fields[kTime].value};
  dump_times_.push_back(time);
  for_each_field(dump, kSamples, [&](const Field& field) {
    const Message<6> sample(field.bytes);
    const StackId stack = stack_of(sample[kCallstack].value, sequence);
    DumpedSite& dumped = sites_[{fields[kPid].uint32(), heap, stack}];
    if (dumped.dump != dumps_) dumped = {dumps_, time, {kNone, stack}};
    add_to(dumped.site.allocated_bytes, sample[kAllocated].value);
    add_to(dumped.site.unreleased_bytes, sample[kAllocated].value - sample[kFreed].value);
    add_to(dumped.site.unreleased_count, sample[kAllocations].value - sample[kFrees].value);
  });
}

StackId ProfileReader::stack_of(std::uint64_t callstack, Sequence& sequence) {
  if (const auto known = sequence.state.stacks.find(callstack); known != sequence.state.stacks.end()) {
    return known->second;
  }
  constexpr std::uint32_t kFrameIds = 2;
  StackId stack = kNone;
  for_each_field(sequence.entry(Table::kCallstacks, callstack), kFrameIds, [&](const Field& field) {
    for_each_value(field, [&](std::uint64_t frame) {
      stack = stacks_.add(stack, read_frame(sequence.entry(Table::kFrames, frame), sequence));
    });
  });
  return sequence.state.stacks[callstack] = stack;
}

StackNode ProfileReader::read_frame(std::string_view frame, const Sequence& sequence) {
  enum { kFunction = 2, kMapping = 3, kAddress = 4, kSourcePath = 5, kLine = 6 };
  enum { kBuildId = 2, kPathParts = 7 };
  const Message<6> fields(frame);
  const std::string_view mapping = sequence.entry(Table::kMappings, fields[kMapping].value);
  std::uint64_t file_name = 0;
  for_each_field(mapping, kPathParts, [&](const Field& parts) {
    for_each_value(parts, [&](std::uint64_t part) { file_name = part; });
  });
  return {
      .function = functions_(sequence.text(Table::kFunctionNames, fields[kFunction].value)),
      .library = builder_.intern(sequence.text(Table::kMappingPaths, file_name)),
      .build_id = build_id_of(sequence.text(Table::kBuildIds, Message<2>(mapping)[kBuildId].value)),
      .address = fields[kAddress].value,
      .file = builder_.intern(without_folders(sequence.text(Table::kSourcePaths, fields[kSourcePath].value))),
      .line = fields[kLine].uint32()};
}

// Some writers give it in hexadecimal already.
StringId ProfileReader::build_id_of(std::string_view bytes) {
  const bool is_text = bytes.find_first_not_of("0123456789abcdef") == std::string_view::npos;
  return builder_.intern(is_text ? std::string(bytes) : to_hex(bytes));
}

void ProfileReader::read_symbols(std::string_view module) {
  enum { kBuildId = 2, kAddresses = 3 };
  enum { kAddress = 1, kLines = 2 };
  enum { kFunction = 1, kFile = 2, kLine = 3 };
  const StringId build_id = build_id_of(Message<2>(module)[kBuildId].bytes);
  if (build_id == 0) return;
  for_each_field(module, kAddresses, [&](const Field& address) {
    std::vector<SourceLine> lines;
    for_each_field(address.bytes, kLines, [&](const Field& field) {
      const Message<3> line(field.bytes);
      lines.push_back({functions_(line[kFunction].bytes), builder_.intern(without_folders(line[kFile].bytes)),
                       line[kLine].uint32()});
    });
    source_lines_[{build_id, Message<1>(address.bytes)[kAddress].value}] = std::move(lines);
  });
}

std::uint64_t ProfileReader::finish(const Clocks& clocks) {
  Run& trace = builder_.trace();
  for (const PendingSample& sample : samples_) {
    if (const std::optional<Nanos> time = clocks.to_trace_time(sample.time)) {
      trace.profile.samples.push_back({*time, builder_.thread_at(sample.tid, *time), sample.stack});
      builder_.note_time(*time);
    }
  }
  const std::uint64_t unplaced = samples_.size() - trace.profile.samples.size();
  std::erase_if(trace.profile.samples, [](const StackSample& sample) { return sample.thread == kNone; });
  for (const Timestamp dump_time : dump_times_) {
    if (const std::optional<Nanos> time = clocks.to_trace_time(dump_time)) builder_.note_time(*time);
  }
  for (auto& [key, dumped] : sites_) {
    const std::optional<Nanos> time = clocks.to_trace_time(dumped.time);
    dumped.site.process = builder_.process_at(std::get<0>(key), time.value_or(kUndated));
    if (dumped.site.process != kNone) trace.profile.heap_sites.push_back(dumped.site);
  }
  apply_source_lines(trace, source_lines_);
  for (const auto& [sequence, dumps] : unfinished_dumps_) spoiled_dumps_ += dumps.size();
  if (skipped_samples_) {
    trace.capture.remarks.push_back(
        say("Stack samples that were taken at kernel events, such as context switches, do not show where CPU "
            "time went, and are not used. For that, record with frameowl trace --preset cpu."));
  }
  if (lost_samples_ > 0) trace.capture.losses.push_back({Loss::Kind::kStackSamples, lost_samples_});
  if (spoiled_dumps_ > 0) trace.capture.losses.push_back({Loss::Kind::kHeapProfile, spoiled_dumps_});
  return unplaced;
}

}  // namespace frameowl::perfetto
