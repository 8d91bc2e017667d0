#pragma once

#include <span>
#include <vector>

#include "analysis/frames/ui_frames.h"

// The four ways to learn a process's frames from a trace, best first.
namespace frameowl {

// SurfaceFlinger's account of each frame, for all processes at once.
class TimelineFrames {
 public:
  explicit TimelineFrames(const TraceView& view);

  std::vector<Frame> of(ProcessId process, std::span<const UiFrame> ui_frames) const;

 private:
  void add_display(const SurfaceFrame& surface, Frame& frame) const;

  const TraceView& view_;
  std::vector<std::vector<const SurfaceFrame*>> by_process_;
  // Token and index, sorted.
  std::vector<std::pair<std::int64_t, std::uint32_t>> display_frames_;
};

// The process's doFrame and DrawFrame slices, judged against the vsync period.
std::vector<Frame> choreographer_frames(const TraceView& view, ProcessId process,
                                        std::span<const UiFrame> ui_frames);

// Frames whose building and rasterizing an engine marks with slices, as Flutter does.
std::vector<Frame> engine_frames(const TraceView& view, ProcessId process);

// Other buffers that the process queued by itself, as games do, judged against the pace of their surface.
std::vector<Frame> swap_frames(const TraceView& view, ProcessId process, std::span<const Frame> known);

}  // namespace frameowl
