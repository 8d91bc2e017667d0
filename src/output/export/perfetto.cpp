#include <fmt/core.h>

#include "analysis/recording/by_second.h"
#include "base/text.h"
#include "import/perfetto/reader.h"
#include "import/perfetto/writer/packet_log.h"
#include "output/export/export.h"

namespace frameowl::exports {
namespace {

using perfetto::writer::Message;
namespace packet = perfetto::writer::packet;

constexpr std::string_view kScenesTrack = "Scenes";

// Track events, written as they come.
class Tracks {
 public:
  explicit Tracks(const Sink& sink) : sink_(sink) {}

  void mark_simulated() {
    enum { kSystemInfo = 45, kFingerprint = 2 };
    const std::string fingerprint = std::string(perfetto::kSimulatedFingerprintPrefix) + "/recording";
    send(message().message(kSystemInfo, message().text(kFingerprint, fingerprint)));
  }

  std::int64_t add(std::string_view name, std::int64_t parent = 0, bool is_counter = false) {
    enum { kTrackDescriptor = 60, kUuid = 1, kName = 2, kParent = 5, kCounter = 8 };
    Message track = message().number(kUuid, ++tracks_).text(kName, name);
    if (parent != 0) track.number(kParent, parent);
    if (is_counter) track.message(kCounter, message());
    send(message().message(kTrackDescriptor, track));
    return tracks_;
  }

  void slice(std::int64_t track, Interval span, std::string_view name) {
    event(span.start, track, kBegin, message().text(kEventName, name));
    event(span.end, track, kEnd, message());
  }
  void instant(std::int64_t track, Nanos time, std::string_view name) {
    event(time, track, kInstant, message().text(kEventName, name));
  }
  void value(std::int64_t track, Nanos time, double number) {
    event(time, track, kCounterValue, message().real(kRealValue, number));
  }

 private:
  enum Type { kBegin = 1, kEnd, kInstant, kCounterValue };
  enum Field { kType = 9, kTrackUuid = 11, kEventName = 23, kRealValue = 44 };

  Message message() const { return Message(encoding_); }

  void event(Nanos time, std::int64_t track, Type type, Message fields) {
    enum { kTrackEvent = 11 };
    fields.number(kType, type).number(kTrackUuid, track);
    send(message().number(packet::kTimestamp, std::max<Nanos>(time, 0)).message(kTrackEvent, fields));
  }

  void send(Message fields) {
    enum { kPacket = 1 };
    sink_(message().message(kPacket, fields.number(packet::kSequenceId, 1)).bytes());
  }

  const Sink& sink_;
  perfetto::writer::Encoding encoding_;
  std::int64_t tracks_ = 0;
};

void add_marks(const Recording& recording, Tracks& tracks, std::int64_t parent) {
  const std::int64_t scenes = tracks.add(kScenesTrack, parent);
  const std::int64_t moments = tracks.add("Marks", parent);
  const Mark* scene = nullptr;
  for (const Mark& mark : recording.marks) {
    if (mark.kind != Mark::kScene) {
      tracks.instant(moments, mark.time, fmt::format("{}: {}", mark.kind, mark.text));
    } else if (const Mark* const before = std::exchange(scene, &mark)) {
      tracks.slice(scenes, {before->time, mark.time}, before->text);
    }
  }
  if (scene != nullptr)
    tracks.slice(scenes, {scene->time, std::max(scene->time, recording.info.duration)}, scene->text);
}

void add_frames(const Recording& recording, Tracks& tracks, std::int64_t parent) {
  const std::int64_t track = tracks.add("Frames on screen", parent);
  Nanos previous = 0;
  for (const Present& frame : recording.frames) {
    if (frame.frame_time) {
      tracks.slice(track, {std::max(previous, frame.time - *frame.frame_time), frame.time}, "Frame");
    } else {
      tracks.instant(track, frame.time, "First frame after a pause");
    }
    previous = frame.time;
  }
}

// Perfetto holds a counter's value until the next, so it stands at the start of its second, and each gap is
// also a slice that gives its reason.
void add_series(const Recording& recording, const Series& series, Tracks& tracks, std::int64_t parent) {
  const std::int64_t counter = tracks.add(series.key.text(), parent, true);
  std::int64_t gaps = 0;
  const auto time_of = [&](std::size_t index) {
    return recording.ticks[series.first_tick + index] - kTickPeriod;
  };
  for (std::size_t index = 0; index < series.values.size(); ++index) {
    const std::uint8_t reason = series.reasons[index];
    const Nanos start = time_of(index);
    if (reason == 0) {
      tracks.value(counter, start, series.values[index]);
      continue;
    }
    while (index + 1 < series.values.size() && series.reasons[index + 1] == reason) ++index;
    if (gaps == 0) gaps = tracks.add(series.key.text() + " is missing", parent);
    tracks.slice(gaps, {start, time_of(index) + kTickPeriod}, series.reason_names[reason]);
  }
}

}  // namespace

// Its second track is always the same.
bool looks_like_perfetto_export(std::string_view head) {
  std::string last_packet;
  const Sink keep = [&](std::string_view bytes) { last_packet = bytes; };
  Tracks tracks(keep);
  tracks.add(kScenesTrack, tracks.add(""));
  return contains(head, last_packet);
}

void write_perfetto(const recording::Reader& reader, const Sink& sink) {
  const Recording recording = recorded::by_second(reader.read_all());
  const Subject& subject = recording.info.subject;
  Tracks tracks(sink);
  if (subject.simulated) tracks.mark_simulated();
  const std::int64_t root = tracks.add(
      fmt::format("{} on {}{}", subject.app_id, subject.model, subject.simulated ? " (simulated)" : ""));
  add_marks(recording, tracks, root);
  add_frames(recording, tracks, root);
  for (const Series& series : recording.series) add_series(recording, series, tracks, root);
}

}  // namespace frameowl::exports
