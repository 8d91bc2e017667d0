#include "import/perfetto/track_events.h"

#include <algorithm>
#include <cmath>

#include "import/flutter_budget.h"
#include "model/flutter_slices.h"

namespace frameowl::perfetto {

void TrackEventReader::read_track(std::string_view descriptor, Sequence& sequence) {
  enum {
    kUuid = 1,
    kName = 2,
    kProcess = 3,
    kThread = 4,
    kParent = 5,
    kCounter = 8,
    kStaticName = 10,
    kAtraceName = 13
  };
  enum { kUnitMultiplier = 4, kIsIncremental = 5 };
  const Message<13> fields(descriptor);
  Track& track = tracks_[fields[kUuid].value];
  if (fields.has(kParent)) track.parent = fields[kParent].value;
  for (const int name : {kAtraceName, kStaticName, kName}) {
    if (fields.has(name)) track.name = builder_.intern(fields[name].bytes);
  }
  if (fields.has(kProcess)) track.pid = read_process(fields[kProcess].bytes);
  if (fields.has(kThread)) read_thread(fields[kThread].bytes, sequence, fields[kUuid].value);
  const Message<5> counter(fields[kCounter].bytes);
  if (counter[kUnitMultiplier].flag()) track.unit = static_cast<double>(counter[kUnitMultiplier].int64());
  track.is_incremental |= counter[kIsIncremental].flag();
}

std::int64_t TrackEventReader::read_process(std::string_view descriptor) {
  enum { kPid = 1, kName = 6 };
  const Message<6> fields(descriptor);
  // Dated 0, so that any name from the kernel replaces it.
  builder_.add(ProcessFact{0, fields[kPid].int32(), builder_.intern(fields[kName].bytes)});
  return fields[kPid].int32();
}

void TrackEventReader::read_thread(std::string_view descriptor, Sequence& sequence,
                                   std::optional<std::uint64_t> uuid) {
  enum { kPid = 1, kTid = 2, kName = 5, kReferenceMicros = 6 };
  const Message<6> fields(descriptor);
  // The oldest form has no track, so one is made up from the tid.
  sequence.own_track = uuid.value_or(~fields[kTid].value);
  if (fields.has(kReferenceMicros)) sequence.state.reference_us = fields[kReferenceMicros].value;
  Track& track = tracks_[*sequence.own_track];
  track.pid = fields[kPid].int32();
  track.tid = fields[kTid].int64();
  builder_.add(ThreadFact{kUndated, track.tid, track.pid, builder_.intern(fields[kName].bytes), true});
}

void TrackEventReader::read_event(std::string_view bytes, std::optional<Timestamp> time, Sequence& sequence) {
  Event event{sequence.state.default_track.value_or(sequence.own_track.value_or(0))};
  std::uint64_t type = 0;
  std::string_view legacy;
  std::string_view name;
  for_each_field(bytes, [&](const Field& field) {
    switch (field.number) {
      case 1: time = {kMonotonicClock, (sequence.state.reference_us += field.value) * kMicrosecond}; break;
      case 6: legacy = field.bytes; break;
      case 9: type = field.value; break;
      case 10: event.name = builder_.intern(sequence.text(Table::kEventNames, field.value)); break;
      case 11: event.track = field.value; break;
      case 16: time = {kMonotonicClock, field.value * kMicrosecond}; break;
      case 23:
        event.name = builder_.intern(field.bytes);
        name = field.bytes;
        break;
      case 30: event.value = static_cast<double>(field.int64()); break;
      case 44: event.value = field.as_double(); break;
      default: break;
    }
  });
  if (!time) return;
  event.timestamp = *time;
  is_flutters_ |= name == kFlutterBuildSlice;
  if (name == kFlutterVsyncSlice) read_flutter_vsync(bytes, event);
  if (type == 0) {
    if (event.name == 0)
      event.name = builder_.intern(sequence.text(Table::kEventNames, Message<1>(legacy)[1].value));
    read_legacy_event(legacy, event);
  } else if (type <= static_cast<std::uint64_t>(Type::kCounter) && std::isfinite(event.value)) {
    event.type = static_cast<Type>(type);
    events_.push_back(event);
  }
}

void TrackEventReader::read_flutter_vsync(std::string_view bytes, const Event& event) {
  enum { kAnnotations = 4, kValue = 6, kName = 10 };
  std::string_view start;
  std::string_view target;
  for_each_field(bytes, kAnnotations, [&](const Field& field) {
    const Message<10> annotation(field.bytes);
    if (annotation[kName].bytes == "StartTime") start = annotation[kValue].bytes;
    if (annotation[kName].bytes == "TargetTime") target = annotation[kValue].bytes;
  });
  if (const std::optional<double> ms = flutter_budget_ms(start, target))
    flutter_budgets_.emplace_back(event).value = *ms;
}

// Chrome's JSON phases. Only those that make a slice on the writer's own thread are read.
void TrackEventReader::read_legacy_event(std::string_view legacy, Event event) {
  enum { kPhase = 2, kDurationMicros = 3 };
  const Message<3> fields(legacy);
  const std::uint64_t phase = fields[kPhase].value;
  if (phase == 'I' || phase == 'i') events_.push_back(event);
  if (phase == 'B' || phase == 'X') events_.emplace_back(event).type = Type::kBegin;
  if (phase == 'X') event.timestamp.value += fields[kDurationMicros].value * kMicrosecond;
  if (phase == 'E' || phase == 'X') events_.emplace_back(event).type = Type::kEnd;
}

std::uint64_t TrackEventReader::finish(const Clocks& clocks) {
  for (Event& event : events_) event.time = clocks.to_trace_time(event.timestamp).value_or(-1);
  const std::uint64_t unplaced = std::erase_if(events_, [](const Event& event) { return event.time < 0; });
  std::ranges::stable_sort(events_, {},
                           [](const Event& event) { return std::pair(event.track, event.time); });
  for (auto first = events_.begin(); first != events_.end();) {
    const auto last = std::ranges::upper_bound(first, events_.end(), first->track, {}, &Event::track);
    add_track(tracks_[first->track], {first, last});
    first = last;
  }
  events_ = {};
  for (const Event& budget : flutter_budgets_) {
    const auto pid = static_cast<std::int32_t>(pid_of(tracks_[budget.track]));
    if (const std::optional<Nanos> time = clocks.to_trace_time(budget.timestamp))
      builder_.add(
          CounterEvent{*time, budget.value, CounterKind::kApp, pid, builder_.intern(kFlutterBudgetCounter)});
  }
  return unplaced;
}

std::int64_t TrackEventReader::pid_of(const Track& track) const {
  // Bounded, because a damaged trace can have a loop of parents.
  constexpr int kMaxAncestors = 16;
  const Track* at = &track;
  for (int step = 0; step < kMaxAncestors && at->pid == 0; ++step) {
    const auto parent = tracks_.find(at->parent);
    if (parent == tracks_.end()) break;
    at = &parent->second;
  }
  return at->pid;
}

void TrackEventReader::add_track(const Track& track, std::span<const Event> events) {
  const auto pid = static_cast<std::int32_t>(pid_of(track));
  std::vector<Slice> slices;
  std::vector<std::size_t> open;
  double total = 0;
  for (const Event& event : events) {
    if (event.type == Type::kCounter) {
      total = (track.is_incremental ? total : 0) + event.value * track.unit;
      builder_.add(CounterEvent{event.time, total, CounterKind::kApp, pid, track.name});
    } else if (event.type != Type::kEnd) {
      if (event.type == Type::kBegin) open.push_back(slices.size());
      slices.push_back({event.time, event.type == Type::kBegin ? kUnfinished : event.time, event.name});
    } else if (!open.empty()) {
      slices[open.back()].end = event.time;
      open.pop_back();
    }
  }
  for (const Slice& slice : slices) {
    if (track.tid != 0) {
      builder_.add_slice(track.tid, slice);
    } else {
      builder_.add_async_slice(pid, track.name, slice);
    }
  }
}

}  // namespace frameowl::perfetto
