#pragma once

#include <optional>
#include <vector>

#include "analysis/frames/trace_view.h"

namespace frameowl {

// What a process's own slices say about one frame: a doFrame, the DrawFrames that it asked for, or both.
struct UiFrame {
  std::optional<std::int64_t> token;
  // A doFrame that started late takes the id of a newer vsync.
  std::optional<std::int64_t> resynced_token;
  std::optional<Work> ui;
  std::optional<Work> render;
  Nanos render_time = 0;
  // It drew without RenderThread.
  bool draws_itself = false;

  Nanos start() const { return ui ? ui->span.start : render->span.start; }
  void copy_to(Frame& frame, const TraceView& view) const;
};

// Sorted by start.
std::vector<UiFrame> find_ui_frames(const TraceView& view, ProcessId process);

}  // namespace frameowl
