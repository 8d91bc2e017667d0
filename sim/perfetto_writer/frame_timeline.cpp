#include "sim/perfetto_writer/frame_timeline.h"

namespace frameowl::perfetto::writer {
namespace {

enum Event { kExpectedDisplay = 1, kActualDisplay, kExpectedSurface, kActualSurface, kFrameEnd };
enum Prediction { kValid = 1, kExpired };
constexpr std::uint32_t kFrameTimelinePayload = 76;
constexpr std::uint32_t kCookie = 1;

bool finished_on_time(const TimelineFrame& frame) {
  return frame.expected && frame.actual.end <= frame.expected->end;
}

}  // namespace

void FrameTimeline::display_frame(const TimelineFrame& frame) {
  enum { kToken = 2, kPid, kPresentType, kOnTimeFinish, kJankType = 7, kPredictionType };
  Message start = packets_.message().number(kToken, frame.token).number(kPid, frame.pid);
  if (frame.expected) add_slice(kExpectedDisplay, start, *frame.expected);
  start.number(kPresentType, static_cast<std::int64_t>(frame.present));
  start.number(kOnTimeFinish, finished_on_time(frame)).number(kJankType, frame.jank);
  add_slice(kActualDisplay, start.number(kPredictionType, frame.expected ? kValid : kExpired), frame.actual);
}

void FrameTimeline::surface_frame(const TimelineFrame& frame) {
  enum { kToken = 2, kDisplayToken, kPid, kLayerName, kPresentType, kOnTimeFinish };
  enum { kJankType = 9, kPredictionType, kIsBuffer };
  Message start = packets_.message().number(kToken, frame.token).number(kDisplayToken, frame.display_token);
  start.number(kPid, frame.pid).text(kLayerName, frame.layer);
  if (frame.expected) add_slice(kExpectedSurface, start, *frame.expected);
  start.number(kPresentType, static_cast<std::int64_t>(frame.present));
  start.number(kOnTimeFinish, finished_on_time(frame)).number(kJankType, frame.jank);
  start.number(kPredictionType, frame.expected ? kValid : kExpired).number(kIsBuffer, frame.is_buffer);
  add_slice(kActualSurface, start, frame.actual);
}

void FrameTimeline::add_slice(std::uint32_t kind, Message start, Interval span) {
  add(span.start, kind, start.number(kCookie, ++cookies_));
  add(span.end, kFrameEnd, packets_.message().number(kCookie, cookies_));
}

void FrameTimeline::add(Nanos time, std::uint32_t kind, const Message& event) {
  Packet out{time, packets_.message()};
  out.fields.number(packet::kTimestamp, time).number(packet::kClockId, static_cast<std::int64_t>(clock_));
  out.fields.message(kFrameTimelinePayload, packets_.message().message(kind, event));
  packets_.add(lane_, std::move(out));
}

}  // namespace frameowl::perfetto::writer
