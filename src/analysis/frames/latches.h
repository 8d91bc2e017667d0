#pragma once

#include <span>
#include <vector>

#include "analysis/frames/trace_view.h"

namespace frameowl {

// Without FrameTimeline, SurfaceFlinger's count of each layer's queued buffers still shows when it took each
// picture.
struct LatchedLayer {
  struct Buffer {
    // An index into the queueings, or kNone for a buffer that is none of them.
    std::uint32_t queueing = kNone;
    Nanos time = 0;
  };

  StringId name = 0;
  std::vector<Buffer> buffers;
};

// The layers whose counts rise while the process queues a buffer, the one with most buffers first.
// `queueings` are sorted by start.
std::vector<LatchedLayer> find_latches(const TraceView& view, ProcessId process,
                                       std::span<const Interval> queueings);

// A frame that has a pace is late if and only if the screen went without a picture that was due. `latches` is
// the time from the taking of the picture before it to that of its own.
void judge_by_screen(const TraceView& view, Interval latches, Frame& frame);

// The same for the frames of Views and of engines. They are one process's, and those of one thread are in
// order.
void judge_by_latches(const TraceView& view, std::span<Frame> frames);

// It took longer than its budget, but the screen had a picture in time.
inline bool is_hidden_by_buffer(const Frame& frame) {
  return frame.latch && frame.verdict == Verdict::kOnTime && frame.deadline &&
         frame.span.end > *frame.deadline;
}

}  // namespace frameowl
