#include "import/perfetto/recording_account.h"

#include <algorithm>

#include "import/perfetto/fields.h"
#include "import/perfetto/reader.h"
#include "import/trace_coverage.h"

namespace frameowl::perfetto {
namespace {

void add_once(std::vector<std::string>& names, std::string_view name) {
  // No real config comes near this, and it keeps the search short.
  constexpr std::size_t kMaxNames = 1000;
  if (names.size() < kMaxNames && std::ranges::find(names, name) == names.end()) names.emplace_back(name);
}

}  // namespace

void RecordingAccount::read_config(std::string_view config) {
  enum { kDataSources = 2, kConfig = 1 };
  ++configs_;
  capture_.requested_sources.clear();
  for_each_field(config, kDataSources,
                 [&](const Field& field) { read_data_source(Message<1>(field.bytes)[kConfig].bytes); });
}

void RecordingAccount::read_data_source(std::string_view source) {
  enum { kName = 1, kTargetBuffer = 2, kFtraceConfig = 100 };
  enum { kCategories = 2, kApps = 3, kDrainMs = 11, kPreserveBuffer = 23 };
  const Message<2> fields(source);
  capture_.requested_sources.push_back({std::string(fields[kName].bytes), fields[kTargetBuffer].uint32()});
  for_each_field(source, kFtraceConfig, [&](const Field& ftrace) {
    for_each_field(ftrace.bytes, [&](const Field& field) {
      if (field.number == kCategories) add_once(capture_.atrace_categories, field.bytes);
      if (field.number == kApps) add_once(capture_.atrace_apps, field.bytes);
      if (field.number == kDrainMs) drain_period_ = std::max(drain_period_, field.uint32() * kMillisecond);
      if (field.number == kPreserveBuffer) keeps_old_events_ |= field.flag();
    });
  });
}

void RecordingAccount::read_system_info(std::string_view info) {
  enum { kFingerprint = 2, kSdkVersion = 5 };
  const Message<5> fields(info);
  // Android 12 gives an error's text in place of a long fingerprint.
  if (fields[kFingerprint].bytes.find('/') != std::string_view::npos)
    capture_.fingerprint = fields[kFingerprint].bytes;
  if (fields.has(kSdkVersion)) capture_.android_sdk = fields[kSdkVersion].int32();
  capture_.simulated |= capture_.fingerprint.starts_with(kSimulatedFingerprintPrefix);
}

void RecordingAccount::read_service_event(std::string_view event, std::optional<Timestamp> time) {
  enum { kTracingStarted = 2 };
  if (!time || time->clock != kBootClock || time->value > kMaxTime) return;
  if (const auto now = static_cast<Nanos>(time->value); Message<2>(event)[kTracingStarted].flag()) {
    if (tracing_started_ && now <= latest_) throw refusal_of_overlap();
    if (tracing_started_) joins_.push_back({latest_ + 1, now});
    tracing_started_ = tracing_started_.value_or(now);
  }
  note_time(*time);
}

void RecordingAccount::note_time(Timestamp time) {
  if (time.clock == kBootClock && time.value <= kMaxTime) latest_ = std::max<Nanos>(latest_, time.value);
}

void RecordingAccount::note_unread(std::string_view source) { add_once(capture_.unread_sources, source); }

void RecordingAccount::read_ftrace_stats(std::string_view stats) {
  enum { kPhase = 1, kCpuStats = 2, kAtraceErrors = 5, kUnknownEvents = 6, kFailedEvents = 7 };
  enum { kCpu = 1, kOverrun = 3, kCommitOverrun = 4, kDropped = 8 };
  const bool at_start = Message<1>(stats)[kPhase].value == 1;
  for_each_field(stats, [&](const Field& field) {
    if (field.number == kAtraceErrors && !field.bytes.empty()) capture_.atrace_errors = field.bytes;
    if (field.number == kUnknownEvents || field.number == kFailedEvents) {
      add_once(capture_.unavailable_events, field.bytes);
    }
    if (field.number != kCpuStats) return;
    const Message<8> cpu(field.bytes);
    CpuRecord& record = cpus_[cpu[kCpu].uint32()];
    (at_start ? record.lost_at_start : record.lost_at_end) =
        cpu[kOverrun].value + cpu[kCommitOverrun].value + cpu[kDropped].value;
  });
}

void RecordingAccount::read_trace_stats(std::string_view stats) {
  // Walks it once now, so that a damaged one is counted here and finish() cannot fail.
  for_each_field(stats, 1, [](const Field& buffer) { for_each_field(buffer.bytes, [](const Field&) {}); });
  trace_stats_ = stats;
}

void RecordingAccount::note_bundle(const BundleInfo& bundle) {
  CpuRecord& cpu = cpus_[bundle.cpu];
  cpu.complete_from = std::min(cpu.complete_from, bundle.complete_from.value_or(0));
  damaged_ += bundle.has_errors ? 1 : 0;
  if (!bundle.has_events()) return;
  // Before Android 11, only a second config shows that another trace begins.
  if (configs_ > 1 && bundle.events.end < cpu.last_event) throw refusal_of_overlap();
  first_bundle_end_ = first_bundle_end_.value_or(bundle.events.end);
  cpu.first_event = std::min(cpu.first_event, bundle.events.start);
  latest_ = std::max(latest_, bundle.events.end);
  if (bundle.follows_lost_events) {
    if (cpu.last_event == 0) {
      cpu.complete_from = bundle.events.start;
    } else {
      kernel_gaps_.push_back({std::min(cpu.last_event, bundle.events.start), bundle.events.start});
    }
  }
  if (const std::optional<std::size_t> open = std::exchange(cpu.open_gap, std::nullopt)) {
    Interval& gap = ftrace_gaps_[*open];
    gap = {std::min(gap.start, cpu.last_event), std::max(gap.end, bundle.events.start)};
  }
  cpu.last_event = std::max(cpu.last_event, bundle.events.end);
}

void RecordingAccount::note_ftrace_gap() {
  for (auto& [id, cpu] : cpus_) cpu.open_gap = cpu.open_gap.value_or(ftrace_gaps_.size());
  ftrace_gaps_.push_back({kMaxTime, 0});
}

// A ring lets bundles go in the order in which they were written, so each CPU's events begin at another time.
// What it let go had been read from the kernel by the time of the first bundle that is left; a CPU that
// begins later than that was idle.
Nanos RecordingAccount::end_of_ragged_start() const {
  enum { kBuffers = 1, kOverwritten = 3 };
  const auto ftrace = std::ranges::find(capture_.requested_sources, "linux.ftrace", &RequestedSource::name);
  bool wrapped = false;
  std::uint32_t buffer = 0;
  for_each_field(trace_stats_.value_or(""), kBuffers, [&](const Field& field) {
    const bool holds_ftrace = ftrace == capture_.requested_sources.end() || ftrace->buffer == buffer;
    wrapped |= holds_ftrace && Message<3>(field.bytes)[kOverwritten].flag();
    ++buffer;
  });
  if (!wrapped || !first_bundle_end_) return 0;
  Nanos last_to_begin = 0;
  for (const auto& [id, cpu] : cpus_) {
    if (cpu.first_event != kMaxTime) last_to_begin = std::max(last_to_begin, cpu.first_event);
  }
  return std::min(last_to_begin, *first_bundle_end_ + drain_period_);
}

void RecordingAccount::cut_incomplete_start() {
  // Later versions of Perfetto say from when each CPU is whole.
  for (const auto& [id, cpu] : cpus_) {
    if (cpu.complete_from != kMaxTime && !keeps_old_events_)
      complete_from_ = std::max(complete_from_, cpu.complete_from);
  }
  if (complete_from_ == 0) complete_from_ = end_of_ragged_start();
  if (!keeps_old_events_) complete_from_ = std::max(complete_from_, tracing_started_.value_or(0));
  builder_.ignore_kernel_events_before(complete_from_);
}

void RecordingAccount::add_kernel_losses() {
  std::uint64_t lost = 0;
  for (const auto& [id, cpu] : cpus_) {
    if (cpu.lost_at_start && cpu.lost_at_end > cpu.lost_at_start)
      lost += *cpu.lost_at_end - *cpu.lost_at_start;
  }
  if (lost > 0 && kernel_gaps_.empty()) capture_.losses.push_back({Loss::Kind::kKernelBuffer, lost});
  // The kernel counts for the whole recording, so the first gap carries the count.
  for (const Interval gap : kernel_gaps_) {
    capture_.losses.push_back({Loss::Kind::kKernelBuffer, std::exchange(lost, 0), gap});
  }
}

void RecordingAccount::add_buffer_losses() {
  enum { kBuffers = 1, kInvalidPackets = 10, kFinalFlushOutcome = 15, kFlushFailed = 2 };
  enum { kWritten = 1, kOverwritten = 3, kPatchesFailed = 6, kAbiViolations = 9, kSize = 12 };
  enum { kDiscarded = 18, kWriterLoss = 19 };
  const std::string stats = trace_stats_.value_or("");
  for_each_field(stats, kBuffers, [&](const Field& field) {
    const Message<19> buffer(field.bytes);
    const auto add = [&, index = capture_.buffers.size()](Loss::Kind kind, std::uint64_t count) {
      if (count > 0) capture_.losses.push_back({kind, count, std::nullopt, index});
    };
    add(Loss::Kind::kBufferWrapped, buffer[kOverwritten].value);
    add(Loss::Kind::kBufferFull, buffer[kDiscarded].value);
    // Gaps that the packets themselves show are the same losses, with their times.
    if (gaps_.empty() && ftrace_gaps_.empty()) add(Loss::Kind::kSharedMemory, buffer[kWriterLoss].value);
    writers_lost_packets_ |= buffer[kWriterLoss].flag();
    damaged_ += buffer[kAbiViolations].value;
    // A patch also fails, harmlessly, when its chunk has been overwritten or discarded.
    if (!buffer[kOverwritten].flag() && !buffer[kDiscarded].flag()) damaged_ += buffer[kPatchesFailed].value;
    capture_.buffers.push_back({buffer[kSize].value, buffer[kWritten].value});
  });
  const Message<15> totals(stats);
  damaged_ += totals[kInvalidPackets].value;
  if (totals[kFinalFlushOutcome].value == kFlushFailed)
    capture_.losses.push_back({Loss::Kind::kFlushFailed, 1});
}

// Where no writer lost anything, the gaps are from a ring that wrapped while it was being written to the
// file.
void RecordingAccount::add_gaps(const Clocks& clocks) {
  if (gaps_.empty() && ftrace_gaps_.empty()) return;
  Loss gap = {Loss::Kind::kSharedMemory, 1};
  const auto wrapped = std::ranges::find(capture_.losses, Loss::Kind::kBufferWrapped, &Loss::kind);
  if (wrapped != capture_.losses.end() && !writers_lost_packets_) {
    gap = {Loss::Kind::kBufferOverrun, 1, std::nullopt, wrapped->buffer};
    capture_.losses.erase(wrapped);
  }
  kind_of_gaps_ = gap.kind;
  for (auto& [before, after, writes, window] : gaps_) {
    const std::optional<Nanos> from = before ? clocks.to_trace_time(*before) : std::nullopt;
    const std::optional<Nanos> to = after ? clocks.to_trace_time(*after) : std::nullopt;
    Loss& added = capture_.losses.emplace_back(gap);
    if (from && to) added.window = window = Interval{std::min(*from, *to), std::max(*from, *to)};
  }
  gap.of_kernel_events = true;
  for (const Interval window : ftrace_gaps_) {
    Loss& added = capture_.losses.emplace_back(gap);
    if (!window.empty()) added.window = window;
  }
}

void RecordingAccount::finish(const Clocks& clocks, bool ended_inside_packet) {
  for (const auto& [payload, bytes] : payload_bytes_) {
    if (!source_of(payload).empty()) capture_.source_bytes[std::string(source_of(payload))] += bytes;
    if (!unread_source_of(payload).empty()) note_unread(unread_source_of(payload));
  }
  // The service ends every trace that it started with its statistics.
  if (ended_inside_packet || (tracing_started_ && !trace_stats_)) {
    Loss& cut = capture_.losses.emplace_back(Loss{Loss::Kind::kCutFile, 1});
    if (const std::optional<Nanos> from = builder_.end_of_shortest_lane()) cut.window = {*from, kMaxTime};
  }
  add_kernel_losses();
  add_buffer_losses();
  add_gaps(clocks);
  if (damaged_ > 0) capture_.losses.push_back({Loss::Kind::kDamagedData, damaged_});
}

void RecordingAccount::observe(Run& run) const {
  observe_trace(run, complete_from_);
  const std::string_view reason = name_of(kind_of_gaps_);
  for (const WriterGap& gap : gaps_) {
    if (!gap.window) continue;
    const auto source =
        run.observed.find(gap.writes == Payload::kPerfSample ? Source::kStacks : Source::kFrameTimeline);
    const bool is_known = gap.writes == Payload::kPerfSample || gap.writes == Payload::kFrameTimeline;
    if (is_known && source != run.observed.end() && !gap.window->empty()) {
      source->second.lose(*gap.window, reason);
    } else {
      doubt_all_sources(run, *gap.window, reason);
    }
  }
  for (const Interval between : joins_) note_join(run, between);
}

}  // namespace frameowl::perfetto
