#pragma once

#include <span>

#include "analysis/frames/trace_view.h"

namespace frameowl {

// Without FrameTimeline, SurfaceFlinger's count of each layer's queued buffers still shows when it took each
// picture. Where the trace has that, a frame is late if and only if the screen went without a picture that
// was due. `frames` are one process's, and those of one thread are in order.
void judge_by_latches(const TraceView& view, std::span<Frame> frames);

// It took longer than its budget, but the screen had a picture in time.
inline bool is_hidden_by_buffer(const Frame& frame) {
  return frame.latch && frame.verdict == Verdict::kOnTime && frame.deadline &&
         frame.span.end > *frame.deadline;
}

}  // namespace frameowl
