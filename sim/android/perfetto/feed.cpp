#include "sim/android/perfetto/feed.h"

#include <protozero/pbf_writer.hpp>
#include <utility>

#include "import/perfetto/fields.h"
#include "import/perfetto/packet.h"
#include "sim/android/perfetto/cues.h"
#include "sim/android/perfetto/read_back.h"

namespace frameowl::sim::android {
namespace {

namespace written = perfetto::writer;

constexpr Nanos kUsualWritePeriod = 5 * kSecond;
constexpr Nanos kShortestWritePeriod = 100 * kMillisecond;
constexpr int kFirstAndroidWithMarkers = 12;
constexpr int kFirstAndroidWithFlushStart = 16;
const written::Encoding kPlainEncoding;

enum ServiceEvent : std::uint32_t { kFlushed = 3, kBuffersRead = 4, kFlushStarted = 9 };

Nanos period_of_writes(const config::Node& root) {
  const Nanos asked = milliseconds_of(root, "file_write_period_ms");
  return asked == 0 ? kUsualWritePeriod : std::max(asked, kShortestWritePeriod);
}

void append_packet(std::string& to, std::string_view packet) {
  protozero::pbf_writer(to).add_bytes(1, packet.data(), packet.size());
}

bool draws_alike(const Phase& one, const Phase& other) {
  return one.pid == other.pid && one.app_alive() == other.app_alive() &&
         one.conditions.surface_view == other.conditions.surface_view;
}

}  // namespace

TraceFeed::TraceFeed(Phone& phone, const config::Node& root, Nanos start)
    : phone_(phone),
      ftrace_(root, phone.version()),
      config_(config_of(root, ftrace_)),
      write_period_(period_of_writes(root)),
      flush_period_(milliseconds_of(root, "flush_period_ms")),
      next_write_((start / write_period_ + 1) * write_period_),
      ran_until_(start) {}

void TraceFeed::run_until(Nanos time) {
  const AppModel& app = phone_.app();
  if (const Phase now = app.at(ran_until_); !scene_ || !draws_alike(now, phase_)) {
    SceneOptions options = scene_of(phone_, {ran_until_, ran_until_}, config_);
    Playback& playback = *options.playback;
    cued_until_ = playback.span.start - kBoottimeAtStart;
    playback.span.end = kMaxTime / 2;
    playback.first_token = playback.span.start / kMicrosecond * 2;
    scene_ = std::make_unique<RunningScene>(std::move(options));
    phase_ = now;
  }
  // A frame is cued from when it is shown, which a jank puts off.
  const double jank_ms = std::max(app.at(time).conditions.jank_ms, app.at(time + kSecond).conditions.jank_ms);
  const Nanos ahead = time + kSecond / 4 + static_cast<Nanos>(jank_ms * kMillisecond);
  for (ShownFrame frame : shown_frames(app, {cued_until_, std::max(cued_until_, ahead)})) {
    if (frame.cue.vsync <= ran_until_ + frame.cue.period || !draws_alike(app.at(frame.time), phase_))
      continue;
    frame.cue.vsync += kBoottimeAtStart;
    scene_->cue(frame.cue);
  }
  cued_until_ = std::max(cued_until_, ahead);
  const std::string packets = scene_->run_until(kBoottimeAtStart + time);
  perfetto::for_each_field(packets, [&](const perfetto::Field& packet) { sort_in(packet.bytes); });
  ran_until_ = time;
  has_begun_ = true;
}

// With only the events that are on, and without the names of kernel functions, which the config must ask for.
std::string TraceFeed::rewritten(std::string_view packet) {
  const bool is_first = writers_.insert(perfetto::Packet::parse(packet).sequence).second;
  written::Message out(kPlainEncoding);
  perfetto::for_each_field(packet, [&](const perfetto::Field& field) {
    namespace id = written::packet;
    if (field.number == id::kInternedData || field.number == id::kSequenceFlags ||
        field.number == id::kFirstOnSequence || (field.number == id::kPreviousDropped && !is_first))
      return;
    if (field.bytes.data() == nullptr) {
      out.number(field.number, field.int64());
    } else {
      const bool is_bundle = perfetto::Payload{field.number} == perfetto::Payload::kFtrace;
      out.text(field.number, is_bundle ? ftrace_.filtered(field.bytes) : std::string(field.bytes));
    }
  });
  return out.bytes();
}

void TraceFeed::sort_in(std::string_view packet) {
  using perfetto::Payload;
  enum { kCpu = 1, kExpectedDisplayFrame = 1 };
  const perfetto::Packet parsed = perfetto::Packet::parse(packet);
  const std::string_view source = perfetto::source_of(parsed.kind);
  if (source.empty()) {
    if (!has_begun_) append_packet(buffered_, rewritten(packet));
    return;
  }
  if (std::ranges::count(config_.sources, source, &written::Config::Source::name) == 0 ||
      parsed.kind == Payload::kProcessStats)
    return;
  if (parsed.kind == Payload::kFrameTimeline) {
    if (perfetto::Message<1>(parsed.payload).has(kExpectedDisplayFrame))
      unflushed_ += std::exchange(last_frame_, {});
    return append_packet(last_frame_, rewritten(packet));
  }
  const bool is_busy_cpu = parsed.kind == Payload::kFtrace &&
                           perfetto::Message<1>(parsed.payload)[kCpu].value >= Machine::kCoresPerCluster;
  // A writer's first packet says that none came before it.
  std::string& to = is_busy_cpu || !writers_.contains(parsed.sequence) ? buffered_ : unflushed_;
  append_packet(to, rewritten(packet));
}

void TraceFeed::add_service_event(std::string& to, std::uint32_t field, Nanos time) const {
  enum { kServiceEventPayload = 69 };
  if (phone_.version() < (field == kFlushStarted ? kFirstAndroidWithFlushStart : kFirstAndroidWithMarkers))
    return;
  written::Message packet(kPlainEncoding);
  packet.number(written::packet::kTimestamp, kBoottimeAtStart + time).number(written::packet::kSequenceId, 1);
  append_packet(to, packet.message(kServiceEventPayload, packet.child().number(field, 1)).bytes());
}

void TraceFeed::flush(Nanos time) {
  add_service_event(buffered_, kFlushStarted, time);
  add_service_event(buffered_, kFlushed, time + 3 * kMillisecond);
  buffered_ += std::exchange(unflushed_, {});
}

std::string TraceFeed::write() {
  const Nanos time = std::exchange(next_write_, next_write_ + write_period_);
  const bool flushes = flush_period_ > 0 && time / flush_period_ != (time - write_period_) / flush_period_;
  run_until(time);
  std::string bytes = std::exchange(buffered_, {});
  add_service_event(bytes, kBuffersRead, time);
  // Both timers fire together, so the flush is too late for this write.
  if (flushes) flush(time);
  return bytes;
}

std::string TraceFeed::end(Nanos time) {
  enum { kFinalFlushOutcome = 15, kTraceStats = 35 };
  run_until(std::max(time, ran_until_));
  flush(ran_until_);
  written::Message packet(kPlainEncoding);
  append_packet(buffered_, packet.message(kTraceStats, packet.child().number(kFinalFlushOutcome, 1)).bytes());
  add_service_event(buffered_, kBuffersRead, ran_until_ + 4 * kMillisecond);
  return std::exchange(buffered_, {});
}

}  // namespace frameowl::sim::android
