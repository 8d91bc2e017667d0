#include "sim/android/perfetto/read_back.h"

#include <cmath>
#include <protozero/pbf_writer.hpp>
#include <span>

#include "capture_config/settings.h"
#include "import/perfetto/fields.h"
#include "import/perfetto/packet.h"
#include "sim/android/perfetto/cues.h"
#include "sim/android/perfetto/ftrace_setup.h"
#include "sim/perfetto_writer/message.h"

namespace frameowl::sim::android {
namespace {

using perfetto::Payload;
using perfetto::writer::Message;

// One app is simulated. Against a buffer, ftrace counts this many times, for all else that a phone does.
constexpr std::int64_t kFtraceWeight = 12;
// More would take too long to make. What is left out counts as overwritten or discarded.
constexpr Nanos kLongestKept = 60 * kSecond;
constexpr Nanos kLongestStreamed = 300 * kSecond;
constexpr std::size_t kEventsPerBundle = 64;
constexpr perfetto::writer::Encoding kEncoding{.compact_sched = false, .events_per_bundle = kEventsPerBundle};

struct Buffer {
  struct Entry {
    std::string packet;
    std::int64_t weight = 0;
  };

  bool ring = true;
  std::int64_t size = 0;
  std::vector<Entry> entries;
};

}  // namespace

perfetto::writer::Config config_of(const config::Node& root, const FtraceSetup& ftrace) {
  const std::vector<const config::Node*> buffers = root.all("buffers");
  perfetto::writer::Config out{{}, {}, ftrace.events, ftrace.categories, ftrace.apps};
  for (const config::Node* buffer : buffers) {
    out.buffers.push_back(
        {static_cast<std::uint32_t>(buffer->number("size_kb").value_or(0)), !config::is_ring(*buffer)});
  }
  for (const config::Node* source : config::all_sources(root)) {
    const auto index = static_cast<std::uint32_t>(config::target_buffer(*source, buffers).value_or(0));
    if (index < buffers.size()) out.sources.push_back({std::string(source->text("name")), index});
  }
  return out;
}

SceneOptions scene_of(Phone& phone, Interval window, perfetto::writer::Config config) {
  const Phase last = phone.app().at(window.end);
  const double hertz = phone.app().at(window.start).conditions.refresh_hz;
  const Nanos start = std::llround(std::ceil(to_seconds(window.start) * hertz) / hertz * kSecond);
  Playback playback{{kBoottimeAtStart + start, kBoottimeAtStart + std::max(start, window.end)},
                    kMonotonicAtStart + start,
                    last.pid,
                    phone.sdk(),
                    {},
                    std::move(config)};
  // Of several processes, only the last is drawn.
  for (ShownFrame frame : shown_frames(phone.app(), {std::max(start, last.launched), window.end})) {
    if (frame.cue.vsync <= start + frame.cue.period / 2) continue;
    frame.cue.vsync += kBoottimeAtStart;
    playback.cues.push_back(frame.cue);
  }
  // A scene always has an app's threads, so another idle app takes the place of one that is not running.
  if (playback.cues.empty() && !last.app_alive()) playback.process = "com.example.notes";
  const Drawing views =
      phone.version() >= config::kFrameTimelineAndroid ? Drawing::kViews : Drawing::kViewsWithoutTimeline;
  return {.refresh_hz = static_cast<int>(std::lround(hertz)),
          .drawing = last.conditions.surface_view != 0 ? Drawing::kGame : views,
          .encoding = kEncoding,
          .playback = std::move(playback)};
}

namespace {

class ReadBack {
 public:
  ReadBack(Phone& phone, const config::Node& root)
      : phone_(phone),
        ftrace_(root, phone.version()),
        config_(config_of(root, ftrace_)),
        streams_(root.is_true("write_into_file")),
        renews_names_(milliseconds_of(root.block("incremental_state_config"), "clear_period_ms") > 0) {
    for (const auto& buffer : config_.buffers) buffers_.push_back({!buffer.discard, buffer.size_kb * 1024});
  }

  std::string file(Interval window, const std::vector<ReceivedTrigger>& triggers) {
    const Nanos length = std::min(window.length(), streams_ ? kLongestStreamed : kLongestKept);
    const bool keeps_end = !streams_ && std::ranges::all_of(buffers_, &Buffer::ring);
    const bool trimmed = length < window.length();
    const Nanos from = keeps_end ? window.end - length : window.start;
    const Scene scene = make_scene(scene_of(phone_, {from, from + length}, config_));
    perfetto::for_each_field(scene.trace, [&](const perfetto::Field& packet) { sort_in(packet.bytes); });
    for (const ReceivedTrigger& trigger : triggers) add_trigger(trigger);
    add_ftrace_stats();
    enum { kBufferStats = 1, kFinalFlushOutcome = 15, kTraceStats = 35 };
    Message stats(kEncoding);
    for (const Buffer& buffer : buffers_) stats.message(kBufferStats, drain(buffer, trimmed));
    add(Message(kEncoding).message(kTraceStats, stats.number(kFinalFlushOutcome, 1)).bytes());
    return std::move(file_);
  }

 private:
  void add(std::string_view packet) {
    protozero::pbf_writer(file_).add_bytes(1, packet.data(), packet.size());
  }

  const perfetto::writer::Config::Source* source_named(std::string_view name) const {
    const auto found = std::ranges::find(config_.sources, name, &perfetto::writer::Config::Source::name);
    return found != config_.sources.end() ? &*found : nullptr;
  }

  std::string with_filtered_bundle(std::string_view packet) const {
    Message out(kEncoding);
    perfetto::for_each_field(packet, [&](const perfetto::Field& field) {
      if (field.bytes.data() == nullptr) {
        out.number(field.number, field.int64());
      } else {
        out.text(field.number, Payload{field.number} == Payload::kFtrace ? ftrace_.filtered(field.bytes)
                                                                         : std::string(field.bytes));
      }
    });
    return out.bytes();
  }

  void sort_in(std::string_view bytes) {
    const Payload kind = perfetto::Packet::parse(bytes).kind;
    if (kind == Payload::kTraceStats ||
        (kind == Payload::kFrameTimeline && phone_.version() < config::kFrameTimelineAndroid))
      return;
    if (perfetto::source_of(kind).empty()) return add(bytes);
    const auto* source = source_named(perfetto::source_of(kind));
    if (source == nullptr) return;
    // Names are written again after each clearing, so a ring never loses them.
    if (kind == Payload::kProcessTree && renews_names_) return add(bytes);
    std::string packet = kind == Payload::kFtrace ? with_filtered_bundle(bytes) : std::string(bytes);
    const std::int64_t weight = std::ssize(packet) * (kind == Payload::kFtrace ? kFtraceWeight : 1);
    buffers_[source->buffer].entries.push_back({std::move(packet), weight});
  }

  // Adds what the buffer holds to the file, and returns its BufferStats.
  Message drain(const Buffer& buffer, bool trimmed) {
    enum { kBytesWritten = 1, kOverwritten = 3, kBufferSize = 12, kDiscarded = 18 };
    std::int64_t held = 0;
    for (const Buffer::Entry& entry : buffer.entries) held += entry.weight;
    const std::int64_t offered = held;
    std::span<const Buffer::Entry> kept = buffer.entries;
    while (!streams_ && held > buffer.size) {
      held -= (buffer.ring ? kept.front() : kept.back()).weight;
      kept = kept.subspan(buffer.ring ? 1 : 0, kept.size() - 1);
    }
    for (const Buffer::Entry& entry : kept) add(entry.packet);
    const std::int64_t lost = std::ssize(buffer.entries) - std::ssize(kept) + (trimmed ? 1 : 0);
    Message stats(kEncoding);
    stats.number(kBufferSize, buffer.size).number(kBytesWritten, buffer.ring ? offered : held);
    return stats.number(buffer.ring && !streams_ ? kOverwritten : kDiscarded, lost);
  }

  void add_trigger(const ReceivedTrigger& trigger) {
    enum { kName = 1, kProducer, kTimestamp = 8, kTrigger = 46 };
    Message packet(kEncoding);
    packet.number(kTimestamp, kBoottimeAtStart + trigger.time);
    add(packet.message(kTrigger, packet.child().text(kName, trigger.name).text(kProducer, trigger.producer))
            .bytes());
  }

  void add_ftrace_stats() {
    enum { kPhase = 1, kAtraceErrors = 5, kUnknownEvents, kFtraceStats = 34 };
    if (source_named(config::kFtraceSource) == nullptr) return;
    Message stats(kEncoding);
    stats.number(kPhase, 1).text(kAtraceErrors, ftrace_.atrace_errors);
    for (const std::string& event : ftrace_.unknown_events) stats.text(kUnknownEvents, event);
    add(Message(kEncoding).message(kFtraceStats, stats).bytes());
  }

  Phone& phone_;
  const FtraceSetup ftrace_;
  const perfetto::writer::Config config_;
  const bool streams_;
  const bool renews_names_;
  std::vector<Buffer> buffers_;
  std::string file_;
};

}  // namespace

std::string read_back(Phone& phone, const config::Node& root, Interval window,
                      const std::vector<ReceivedTrigger>& triggers) {
  return ReadBack(phone, root).file(window, triggers);
}

}  // namespace frameowl::sim::android
