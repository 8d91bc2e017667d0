#include "import/perfetto/stream_progress.h"

#include <utility>

#include "import/perfetto/bundle_times.h"
#include "import/perfetto/clocks.h"
#include "import/perfetto/fields.h"

namespace frameowl::perfetto {
namespace {

// A timer or a flush can take this long.
constexpr Nanos kTimerSlack = 100 * kMillisecond;
constexpr std::size_t kMostWriters = 1000;

Nanos bounded(std::uint64_t time) { return static_cast<Nanos>(std::min<std::uint64_t>(time, kMaxTime / 4)); }

}  // namespace

Interval StreamProgress::note(const Packet& packet) {
  const Interval time = time_of(packet);
  if (start_ == 0) start_ = now_;
  const bool matters = packet.kind == Payload::kFtrace || packet.kind == Payload::kFtraceStats ||
                       packet.kind == Payload::kFrameTimeline;
  if (!matters || writers_.size() >= kMostWriters) return time;
  const auto [writer, is_new] = writers_.try_emplace(packet.sequence, time.end);
  if (!is_new && packet.follows_gap && !packet.first_on_sequence)
    lost_.add({std::min(writer->second, settled_), std::max(time.end, now_) + 1});
  writer->second = std::max(writer->second, time.end);
  return time;
}

Interval StreamProgress::time_of(const Packet& packet) {
  if (packet.kind == Payload::kFtrace) {
    const Interval times = times_of_bundle(packet.payload);
    if (times.start > times.end) return {now_, now_};
    if (start_ == 0) start_ = times.start;
    last_event_ = std::max(last_event_, times.end);
    now_ = std::max(now_, last_event_);
    // Before Android 12 nothing marks a flush. The write that is arriving lacks at most the last one.
    if (!flush_ended_)
      settled_ = std::max(settled_, now_ - kStreamFlushPeriod - kStreamWritePeriod - kTimerSlack);
    return times;
  }
  if (packet.kind == Payload::kClockSnapshot) note_snapshot(packet.payload);
  if (packet.kind == Payload::kFtraceStats) note_kernel_stats(packet.payload);
  if (!packet.timestamp ||
      (packet.clock != 0 && packet.clock != kBootClock && packet.clock != kMonotonicClock))
    return {now_, now_};
  const Nanos time = bounded(*packet.timestamp) + (packet.clock == kMonotonicClock ? monotonic_to_boot_ : 0);
  if (packet.kind == Payload::kServiceEvent) note_service_event(packet.payload, time);
  return {time, time};
}

void StreamProgress::note_snapshot(std::string_view snapshot) {
  enum { kClocks = 1, kId = 1, kReading = 2 };
  std::map<std::uint32_t, Nanos> readings;
  for_each_field(snapshot, kClocks, [&](const Field& field) {
    const Message<2> clock(field.bytes);
    readings[clock[kId].uint32()] = bounded(clock[kReading].value);
  });
  if (!readings.contains(kBootClock) || !readings.contains(kMonotonicClock)) return;
  monotonic_to_boot_ = readings[kBootClock] - readings[kMonotonicClock];
  now_ = std::max(now_, readings[kBootClock]);
}

// What a flush has collected is in the stream by the end of the write that tells of that flush.
void StreamProgress::note_service_event(std::string_view event, Nanos time) {
  enum { kFlushed = 3, kWritten = 4, kFlushStarted = 9 };
  const Message<kFlushStarted> fields(event);
  now_ = std::max(now_, time);
  if (fields[kFlushStarted].flag() && !flush_started_) flush_started_ = time;
  if (fields[kFlushed].flag()) {
    // Where its start is not told, that was a period after the last one's at the latest.
    const Nanos due = flush_ended_ ? *flush_ended_ + kStreamFlushPeriod : time;
    flushed_ = std::exchange(flush_started_, std::nullopt).value_or(std::min(time, due) - kTimerSlack);
    flush_ended_ = time;
  }
  if (fields[kWritten].flag()) settled_ = std::max(settled_, flushed_);
}

// They come with each flush, and are all that tells of the kernel's losses before Android 11.
void StreamProgress::note_kernel_stats(std::string_view stats) {
  enum { kCpuStats = 2, kAtraceErrors = 5, kOverrun = 3, kCommitOverrun = 4, kDropped = 8 };
  std::uint64_t losses = 0;
  for_each_field(stats, [&](const Field& field) {
    atrace_complained_ |= field.number == kAtraceErrors && !field.bytes.empty();
    if (field.number != kCpuStats) return;
    const Message<kDropped> cpu(field.bytes);
    losses += cpu[kOverrun].value + cpu[kCommitOverrun].value + cpu[kDropped].value;
  });
  if (kernel_losses_ && losses > *kernel_losses_)
    lost_.add({std::min(kernel_losses_at_, settled_), now_ + 1});
  // Each flush repeats those of the start, too.
  kernel_losses_ = std::max(kernel_losses_.value_or(0), losses);
  kernel_losses_at_ = last_event_;
}

}  // namespace frameowl::perfetto
