#include "sim/perfetto_writer/track_events.h"

namespace frameowl::perfetto::writer {
namespace {

enum Payload { kClockSnapshot = 6, kTrackEvent = 11, kTrackDescriptor = 60 };
enum DescriptorField { kUuid = 1, kTrackName, kProcess, kThread, kParentUuid, kCounterDescriptor = 8 };
enum EventField { kType = 9, kNameIid, kTrackUuid, kName = 23, kCounterValue = 30, kRealCounterValue = 44 };
constexpr std::int64_t kSequenceClock = 64;

Message incremental_clock(Message snapshot, Nanos time, Nanos unit) {
  enum { kClocks = 1 };
  enum { kClockId = 1, kTimestamp, kIsIncremental, kUnitMultiplier };
  const auto clock = [&](auto id, Nanos value) {
    return snapshot.child().number(kClockId, static_cast<std::int64_t>(id)).number(kTimestamp, value);
  };
  snapshot.message(kClocks, clock(Clock::kBoot, time));
  // Counted from another origin, so that a reader which does not convert is wrong.
  return snapshot.message(kClocks,
                          clock(kSequenceClock, 7).number(kIsIncremental, 1).number(kUnitMultiplier, unit));
}

}  // namespace

TrackEvents::TrackEvents(PacketLog& packets, std::uint32_t sequence, Task thread, Nanos start,
                         TrackEventStyle style)
    : packets_(packets), lane_{sequence}, thread_(std::move(thread)), style_(style) {
  clear_state(start);
}

void TrackEvents::clear_state(Nanos time) {
  enum { kTrackEventDefaults = 11 };
  enum { kPid = 1, kTid, kThreadName = 5 };
  interned_.clear();
  now_ = time;
  Message defaults = packets_.message();
  defaults.message(kTrackEventDefaults, defaults.child().number(kTrackUuid, thread_uuid()));
  Message fields = packets_.message().number(packet::kSequenceFlags, packet::kStateCleared);
  if (style_.incremental_unit) {
    defaults.number(packet::kClockId, kSequenceClock);
    fields.message(kClockSnapshot, incremental_clock(fields.child(), time, *style_.incremental_unit));
  }
  add(fields.message(packet::kDefaults, defaults));

  Message ids = packets_.message().number(kPid, thread_.pid);
  describe(ids.child().number(kUuid, process_uuid()).message(kProcess, ids));
  ids.number(kTid, thread_.tid).text(kThreadName, thread_.name);
  describe(
      ids.child().number(kUuid, thread_uuid()).number(kParentUuid, process_uuid()).message(kThread, ids));
}

Track TrackEvents::async_track(std::string_view name) {
  return add_track(packets_.message().text(kTrackName, name));
}

Track TrackEvents::counter_track(std::string_view name, std::int64_t multiplier, bool incremental) {
  enum { kUnitMultiplier = 4, kIsIncremental };
  Message counter = packets_.message();
  if (multiplier != 1) counter.number(kUnitMultiplier, multiplier);
  if (incremental) counter.number(kIsIncremental, 1);
  return add_track(counter.child().text(kTrackName, name).message(kCounterDescriptor, counter));
}

Track TrackEvents::add_track(Message descriptor) {
  // Negative, so apart from those of threads, and using all 64 bits as real ones do.
  const Track track{-(std::int64_t{lane_.sequence} << 32 | ++tracks_)};
  describe(descriptor.number(kUuid, track.uuid).number(kParentUuid, process_uuid()));
  return track;
}

void TrackEvents::describe(const Message& descriptor) {
  add(packets_.message().message(kTrackDescriptor, descriptor));
}

void TrackEvents::begin(Nanos time, std::string_view name, Track track) {
  add_named(time, event(Type::kBegin, track), name);
}

void TrackEvents::end(Nanos time, Track track) {
  add_event(time, event(Type::kEnd, track), packets_.message());
}

void TrackEvents::instant(Nanos time, std::string_view name, Track track) {
  add_named(time, event(Type::kInstant, track), name);
}

void TrackEvents::counter(Nanos time, Track track, std::int64_t value) {
  add_event(time, event(Type::kCounter, track).number(kCounterValue, value), packets_.message());
}

void TrackEvents::real_counter(Nanos time, Track track, double value) {
  add_event(time, event(Type::kCounter, track).real(kRealCounterValue, value), packets_.message());
}

Message TrackEvents::event(Type type, Track track) const {
  Message out = packets_.message().number(kType, static_cast<std::int64_t>(type));
  if (track.uuid != 0) out.number(kTrackUuid, track.uuid);
  return out;
}

void TrackEvents::add_named(Nanos time, Message event, std::string_view name) {
  enum { kEventNames = 2 };
  Message fields = packets_.message();
  if (style_.interned_names) {
    Message interned = packets_.message();
    event.number(kNameIid, interned_.intern(kEventNames, name, interned));
    if (!interned.bytes().empty()) fields.message(packet::kInternedData, interned);
  } else {
    event.text(kName, name);
  }
  add_event(time, event, std::move(fields));
}

void TrackEvents::add_event(Nanos time, const Message& event, Message fields) {
  fields.number(packet::kTimestamp,
                style_.incremental_unit ? (time - now_) / *style_.incremental_unit : time);
  now_ = time;
  add(fields.number(packet::kSequenceFlags, packet::kNeedsState).message(kTrackEvent, event));
}

void TrackEvents::add(Message fields) {
  if (std::exchange(lost_, false)) fields.number(packet::kPreviousDropped, 1);
  packets_.add(lane_, {now_, std::move(fields)});
}

}  // namespace frameowl::perfetto::writer
