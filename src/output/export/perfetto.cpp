#include <fmt/core.h>

#include <protozero/pbf_writer.hpp>

#include "base/privacy.h"
#include "base/text.h"
#include "import/perfetto/reader.h"
#include "model/live/recorded_run.h"
#include "output/export/export.h"

namespace frameowl::exports {
namespace {

constexpr std::string_view kScenesTrack = "Scenes";

// Track events, written as they come.
class Tracks {
 public:
  // What lies outside the range is left out.
  explicit Tracks(const Sink& sink, Interval range = {-kMaxTime, kMaxTime}) : sink_(sink), range_(range) {}

  void mark_simulated() {
    enum { kSystemInfo = 45, kFingerprint = 2 };
    send(std::nullopt, kSystemInfo, [](Fields& info) {
      info.add_string(kFingerprint, std::string(perfetto::kSimulatedFingerprintPrefix) + "/recording");
    });
  }

  std::int64_t add(std::string_view name, std::int64_t parent = 0, bool is_counter = false) {
    enum { kTrackDescriptor = 60, kUuid = 1, kName = 2, kParent = 5, kCounter = 8 };
    send(std::nullopt, kTrackDescriptor, [&](Fields& track) {
      track.add_int64(kUuid, ++tracks_);
      track.add_string(kName, for_others(name));
      if (parent != 0) track.add_int64(kParent, parent);
      if (is_counter) track.add_string(kCounter, "");
    });
    return tracks_;
  }

  void slice(std::int64_t track, Interval span, std::string_view name) {
    if (span.end < range_.start || span.start >= range_.end) return;
    span = span.clipped_to(range_);
    event(span.start, track, kBegin, name);
    event(span.end, track, kEnd);
  }
  void instant(std::int64_t track, Nanos time, std::string_view name) {
    if (range_.contains(time)) event(time, track, kInstant, name);
  }
  void value(std::int64_t track, Nanos time, double number) {
    if (range_.contains(time + kTickPeriod / 2)) event(time, track, kCounterValue, {}, number);
  }

 private:
  using Fields = protozero::pbf_writer;
  enum Type { kBegin = 1, kEnd, kInstant, kCounterValue };

  void event(Nanos time, std::int64_t track, Type type, std::string_view name = {}, double number = 0) {
    enum { kTrackEvent = 11, kType = 9, kTrackUuid = 11, kName = 23, kRealValue = 44 };
    send(std::max<Nanos>(time, 0), kTrackEvent, [&](Fields& fields) {
      if (type == kBegin || type == kInstant) fields.add_string(kName, for_others(name));
      if (type == kCounterValue) fields.add_double(kRealValue, number);
      fields.add_enum(kType, type);
      fields.add_int64(kTrackUuid, track);
    });
  }

  // A nested writer's length is written when its scope ends.
  template <class Fill>
  void send(std::optional<Nanos> time, std::uint32_t payload_field, const Fill& fill) {
    enum { kPacket = 1, kTimestamp = 8, kSequenceId = 10 };
    std::string bytes;
    {
      Fields file(bytes);
      Fields packet(file, kPacket);
      if (time) packet.add_int64(kTimestamp, *time);
      {
        Fields payload(packet, payload_field);
        fill(payload);
      }
      packet.add_uint32(kSequenceId, 1);
    }
    sink_(bytes);
  }

  const Sink& sink_;
  Interval range_;
  std::int64_t tracks_ = 0;
};

void add_marks(const Run& run, Tracks& tracks, std::int64_t parent) {
  const std::int64_t scenes = tracks.add(kScenesTrack, parent);
  const std::int64_t moments = tracks.add("Marks", parent);
  const Mark* scene = nullptr;
  for (const Mark& mark : run.marks) {
    if (mark.kind != Mark::kScene) {
      tracks.instant(moments, mark.time, fmt::format("{}: {}", mark.kind, mark.text));
    } else if (const Mark* const before = std::exchange(scene, &mark)) {
      tracks.slice(scenes, {before->time, mark.time}, before->text);
    }
  }
  if (scene != nullptr)
    tracks.slice(scenes, {scene->time, std::max(scene->time, run.capture.live->duration)}, scene->text);
}

void add_frames(const Run& run, Tracks& tracks, std::int64_t parent) {
  const std::int64_t track = tracks.add("Frames on screen", parent);
  Nanos previous = 0;
  for (const Present& frame : run.surfaces[0].presents) {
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
void add_series(const Run& run, const Series& series, Tracks& tracks, std::int64_t parent) {
  const std::int64_t counter = tracks.add(series.key.text(), parent, true);
  std::int64_t gaps = 0;
  const auto time_of = [&](std::size_t index) { return run.ticks[series.first_tick + index] - kTickPeriod; };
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

void write_perfetto(const Part& part, const Sink& sink) {
  const Run run = run_of(part.reader.read_all());
  const Subject& subject = run.capture.live->subject;
  Tracks tracks(sink, part.range);
  if (subject.simulated) tracks.mark_simulated();
  const std::int64_t root = tracks.add(
      fmt::format("{} on {}{}", subject.app_id, subject.model, subject.simulated ? " (simulated)" : ""));
  add_marks(run, tracks, root);
  add_frames(run, tracks, root);
  for (const Series& series : run.series) add_series(run, series, tracks, root);
}

}  // namespace frameowl::exports
