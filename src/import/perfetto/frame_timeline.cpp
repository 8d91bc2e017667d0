#include "import/perfetto/frame_timeline.h"

#include <algorithm>
#include <array>
#include <boost/unordered/unordered_flat_map.hpp>
#include <tuple>

#include "import/perfetto/fields.h"

namespace frameowl::perfetto {
namespace {

enum Event { kExpectedDisplay = 1, kActualDisplay = 2, kExpectedSurface = 3, kActualSurface = 4, kEnd = 5 };

PresentType present_type(const Field& field) {
  return static_cast<PresentType>(std::min(field.value, static_cast<std::uint64_t>(PresentType::kUnknown)));
}

bool is_surface(unsigned event) { return event >= kExpectedSurface; }
bool is_actual(unsigned event) { return event == kActualDisplay || event == kActualSurface; }

}  // namespace

void FrameTimelineReader::read(std::string_view event, Timestamp time, RunBuilder& builder) {
  for_each_field(event, [&](const Field& field) {
    if (field.number > kEnd) return;
    const Message<9> body(field.bytes);
    if (field.number == kEnd) return read_end(body[1].int64(), time);

    Start& start = starts_.emplace_back();
    start.time = time;
    start.cookie = body[1].int64();
    start.token = body[2].int64();
    start.event = static_cast<std::uint8_t>(field.number);
    // A surface frame has a display frame's fields, after two more.
    const bool of_surface = is_surface(field.number);
    start.pid = body[of_surface ? 4 : 3].int32();
    start.present = present_type(body[of_surface ? 6 : 4]);
    start.finished_on_time = body[of_surface ? 7 : 5].flag();
    start.composed_by_gpu = body[of_surface ? 8 : 6].flag();
    start.jank = body[of_surface ? 9 : 7].uint32();
    if (of_surface) {
      start.display_token = body[3].int64();
      start.layer = builder.intern(body[5].bytes);
    }
  });
}

void FrameTimelineReader::read_end(std::int64_t cookie, Timestamp time) {
  Start* const last = starts_.empty() ? nullptr : &starts_.back();
  if (last == nullptr || last->cookie != cookie || last->end || last->time.clock != time.clock)
    return other_ends_.push_back({cookie, time});
  last->end = time.value;
}

std::uint64_t FrameTimelineReader::pair(const Clocks& clocks) {
  const boost::unordered_flat_map<std::int64_t, Timestamp> ends(other_ends_.begin(), other_ends_.end());
  std::uint64_t unplaced = 0;
  const auto time_of = [&](const Start& start) -> std::optional<Interval> {
    const auto end = start.end ? ends.end() : ends.find(start.cookie);
    if (!start.end && end == ends.end()) return std::nullopt;
    const std::optional<Nanos> from = clocks.to_trace_time(start.time);
    const std::optional<Nanos> to =
        clocks.to_trace_time(start.end ? Timestamp{start.time.clock, *start.end} : end->second);
    if (!from || !to) ++unplaced;
    if (!from || !to || *to < *from) return std::nullopt;
    span_ = {std::min(span_.start, *from), std::max(span_.end, *to)};
    return Interval{*from, *to};
  };
  // Processes woken by one vsync share its token.
  const auto key_of = [](const Start& start) {
    return std::tuple(is_surface(start.event), start.pid, start.token);
  };

  std::array<std::size_t, kEnd> counts = {};
  for (const Start& start : starts_) ++counts[start.event];
  boost::unordered_flat_map<std::tuple<bool, std::int32_t, std::int64_t>, Interval> expected;
  expected.reserve(counts[kExpectedDisplay] + counts[kExpectedSurface]);
  for (const Start& start : starts_) {
    const std::optional<Interval> time = is_actual(start.event) ? std::nullopt : time_of(start);
    if (!time) continue;
    // Each layer repeats it, after a clock conversion of its own that can differ by a few nanoseconds.
    Interval& earliest = expected.try_emplace(key_of(start), *time).first->second;
    if (time->start < earliest.start) earliest = *time;
  }

  display_frames_.reserve(counts[kActualDisplay]);
  surface_frames_.reserve(counts[kActualSurface]);
  for (; !starts_.empty(); starts_.pop_front()) {
    const Start& start = starts_.front();
    const std::optional<Interval> time = is_actual(start.event) ? time_of(start) : std::nullopt;
    if (!time) continue;
    DisplayFrame frame = {start.token,
                          static_cast<ProcessId>(start.pid),
                          *time,
                          {},
                          start.present,
                          start.jank,
                          start.finished_on_time,
                          start.composed_by_gpu};
    if (const auto found = expected.find(key_of(start)); found != expected.end())
      frame.expected = found->second;
    is_surface(start.event) ? surface_frames_.push_back({frame, start.display_token, start.layer})
                            : display_frames_.push_back(frame);
  }
  return unplaced;
}

void FrameTimelineReader::finish(RunBuilder& builder) {
  if (span_.start > span_.end) return;
  builder.note_time(span_.start);
  builder.note_time(span_.end);
  const auto find_process = [&](DisplayFrame& frame) {
    frame.process = builder.process_at(static_cast<std::int32_t>(frame.process), frame.actual.end);
  };
  std::ranges::for_each(display_frames_, find_process);
  std::ranges::for_each(surface_frames_, find_process);
  std::erase_if(surface_frames_, [](const SurfaceFrame& frame) { return frame.process == kNone; });
  builder.trace().display_frames = std::move(display_frames_);
  builder.trace().surface_frames = std::move(surface_frames_);
}

}  // namespace frameowl::perfetto
