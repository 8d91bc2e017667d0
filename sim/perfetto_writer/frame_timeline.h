#pragma once

#include <optional>
#include <string>

#include "sim/perfetto_writer/packet_log.h"

namespace frameowl::perfetto::writer {

enum class Present { kOnTime = 1, kLate, kEarly, kDropped, kUnknown };

// Bits of TimelineFrame::jank.
enum JankBit : std::uint32_t {
  kNoJank = 1,
  kCompositorScheduling = 2,
  kPredictionError = 4,
  kDisplayHal = 8,
  kCompositorCpuDeadlineMissed = 16,
  kAppDeadlineMissed = 64,
  kBufferStuffing = 128,
  kDroppedFrame = 1024,
};

struct TimelineFrame {
  std::int32_t pid = 0;
  std::int64_t token = 0;
  // Missing if the prediction had expired.
  std::optional<Interval> expected;
  Interval actual;
  Present present = Present::kOnTime;
  std::uint32_t jank = kNoJank;
  // For surface frames only.
  std::string layer;
  std::int64_t display_token = 0;
  bool is_buffer = true;
};

// What SurfaceFlinger writes about frames. Times are on `clock`: Android 12 uses the monotonic one.
class FrameTimeline {
 public:
  FrameTimeline(PacketLog& packets, std::uint32_t sequence, Clock clock)
      : packets_(packets), lane_{sequence}, clock_(clock) {}

  void skip_cookies(std::int64_t count) { cookies_ += count; }
  void display_frame(const TimelineFrame& frame);
  void surface_frame(const TimelineFrame& frame);

 private:
  void add_slice(std::uint32_t kind, Message start, Interval span);
  void add(Nanos time, std::uint32_t kind, const Message& event);

  PacketLog& packets_;
  Lane lane_;
  Clock clock_;
  std::int64_t cookies_ = 0;
};

}  // namespace frameowl::perfetto::writer
