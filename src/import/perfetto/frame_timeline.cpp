#include "import/perfetto/frame_timeline.h"

#include <algorithm>
#include <boost/unordered/unordered_flat_map.hpp>
#include <tuple>

#include "import/perfetto/fields.h"
#include "os/pages.h"

namespace frameowl::perfetto {
namespace {

enum Event { kExpectedDisplay = 1, kActualDisplay = 2, kExpectedSurface = 3, kActualSurface = 4, kEnd = 5 };

PresentType present_type(const Field& field) {
  return static_cast<PresentType>(std::min(field.value, static_cast<std::uint64_t>(PresentType::kUnknown)));
}

}  // namespace

void FrameTimelineReader::read(std::string_view event, Timestamp time, RunBuilder& builder) {
  for_each_field(event, [&](const Field& field) {
    if (field.number > kEnd) return;
    const Message<9> body(field.bytes);
    const std::int64_t cookie = body[1].int64();
    if (field.number == kEnd) return ends_.push_back({cookie, time});

    Start& start = extend(starts_) = Start{time, cookie};
    start.is_surface = field.number >= kExpectedSurface;
    start.is_actual = field.number == kActualDisplay || field.number == kActualSurface;
    start.frame.token = body[2].int64();
    // A surface frame has a display frame's fields, after two more.
    start.pid = body[start.is_surface ? 4 : 3].int32();
    start.frame.present = present_type(body[start.is_surface ? 6 : 4]);
    start.frame.finished_on_time = body[start.is_surface ? 7 : 5].flag();
    start.frame.composed_by_gpu = body[start.is_surface ? 8 : 6].flag();
    start.frame.jank = body[start.is_surface ? 9 : 7].uint32();
    if (start.is_surface) {
      start.frame.display_token = body[3].int64();
      start.frame.layer = builder.intern(body[5].bytes);
    }
  });
}

std::uint64_t FrameTimelineReader::pair(const Clocks& clocks) {
  const boost::unordered_flat_map<std::int64_t, Timestamp> ends(ends_.begin(), ends_.end());
  // Processes woken by one vsync share its token.
  boost::unordered_flat_map<std::tuple<bool, std::int32_t, std::int64_t>, Interval> expected;
  std::vector<Start> paired;
  std::uint64_t unplaced = 0;
  for (const bool is_actual : {false, true}) {
    for (const Start& start : starts_) {
      const auto end = start.is_actual == is_actual ? ends.find(start.cookie) : ends.end();
      if (end == ends.end()) continue;
      const std::optional<Nanos> from = clocks.to_trace_time(start.time);
      const std::optional<Nanos> to = clocks.to_trace_time(end->second);
      if (!from || !to) ++unplaced;
      if (!from || !to || *to < *from) continue;
      span_ = {std::min(span_.start, *from), std::max(span_.end, *to)};
      const std::tuple key(start.is_surface, start.pid, start.frame.token);
      if (!is_actual) {
        // Each layer repeats it, after a clock conversion of its own that can differ by a few nanoseconds.
        Interval& earliest = expected.try_emplace(key, Interval{*from, *to}).first->second;
        if (*from < earliest.start) earliest = {*from, *to};
        continue;
      }
      SurfaceFrame& frame = paired.emplace_back(start).frame;
      frame.actual = {*from, *to};
      if (const auto found = expected.find(key); found != expected.end()) frame.expected = found->second;
    }
  }
  starts_ = std::move(paired);
  ends_ = {};
  return unplaced;
}

void FrameTimelineReader::finish(RunBuilder& builder) const {
  if (span_.start > span_.end) return;
  builder.note_time(span_.start);
  builder.note_time(span_.end);
  for (const Start& start : starts_) {
    SurfaceFrame frame = start.frame;
    frame.process = builder.process_at(start.pid, frame.actual.end);
    if (!start.is_surface) {
      builder.trace().display_frames.push_back(frame);
    } else if (frame.process != kNone) {
      builder.trace().surface_frames.push_back(frame);
    }
  }
}

}  // namespace frameowl::perfetto
