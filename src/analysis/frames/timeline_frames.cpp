#include <algorithm>
#include <cstdlib>
#include <map>

#include "analysis/frames/frame_sources.h"

namespace frameowl {
namespace {

Verdict verdict_of(const SurfaceFrame& frame) {
  if (frame.present == PresentType::kDropped) return Verdict::kDropped;
  if ((frame.jank & (jank::kAppMissed | jank::kCompositorMissed)) != 0) return Verdict::kLate;
  if ((frame.jank & jank::kBufferStuffing) != 0) return Verdict::kStuffed;
  if ((frame.jank & jank::kUnknown) != 0 && frame.present == PresentType::kLate) return Verdict::kLate;
  // Outside an animation nobody sees when a picture comes.
  const bool is_harmless = frame.jank == jank::kNone || (frame.jank & ~jank::kNone) == jank::kNonAnimating;
  return is_harmless ? Verdict::kOnTime : Verdict::kUnknown;
}

Blame blame_of(const SurfaceFrame& frame) {
  if ((frame.jank & jank::kAppMissed) != 0) return Blame::kApp;
  return (frame.jank & jank::kCompositorMissed) != 0 ? Blame::kCompositor : Blame::kNobody;
}

// Several threads of a process can be woken by one vsync. The one that started with the frame is meant.
const UiFrame* best_match(const std::multimap<std::int64_t, const UiFrame*>& by_token,
                          const SurfaceFrame& surface) {
  const auto [first, last] = by_token.equal_range(surface.token);
  const auto distance = [&](const auto& entry) {
    const UiFrame& frame = *entry.second;
    return std::pair(!frame.ui, std::abs(frame.start() - surface.actual.start));
  };
  return first == last ? nullptr : std::ranges::min_element(first, last, {}, distance)->second;
}

}  // namespace

TimelineFrames::TimelineFrames(const TraceView& view)
    : view_(view), by_process_(view.trace.processes.size()) {
  for (const SurfaceFrame& frame : view.trace.surface_frames) by_process_[frame.process].push_back(&frame);
  for (const DisplayFrame& frame : view.trace.display_frames) {
    display_frames_.emplace_back(frame.token, display_frames_.size());
  }
  std::ranges::sort(display_frames_);
}

std::vector<Frame> TimelineFrames::of(ProcessId process, std::span<const UiFrame> ui_frames) const {
  std::multimap<std::int64_t, const UiFrame*> by_token;
  for (const UiFrame& frame : ui_frames) {
    if (frame.token) by_token.emplace(*frame.token, &frame);
    if (frame.resynced_token) by_token.emplace(*frame.resynced_token, &frame);
  }
  std::vector<Frame> frames;
  frames.reserve(by_process_[process].size());
  for (const SurfaceFrame* surface : by_process_[process]) {
    Frame& frame = frames.emplace_back(Frame{process, surface->layer, surface->token, FrameSource::kTimeline,
                                             verdict_of(*surface), blame_of(*surface), surface->actual});
    if (surface->expected) {
      frame.due = surface->expected->start;
      frame.deadline = surface->expected->end;
    }
    add_display(*surface, frame);
    if (const UiFrame* match = best_match(by_token, *surface)) match->copy_to(frame, view_);
  }
  return frames;
}

void TimelineFrames::add_display(const SurfaceFrame& surface, Frame& frame) const {
  const auto found = std::ranges::lower_bound(display_frames_, std::pair(surface.display_token, 0U));
  if (found == display_frames_.end() || found->first != surface.display_token) return;
  frame.display_frame = found->second;
  // A dropped frame names the display frame in which a newer one was shown.
  const Interval composed = view_.trace.display_frames[found->second].actual;
  if (frame.verdict != Verdict::kDropped) frame.present = composed.end;
  if (frame.verdict != Verdict::kLate || frame.blame != Blame::kNobody || !frame.deadline) return;
  // SurfaceFlinger does not know why it was late.
  if (frame.span.end > *frame.deadline) {
    frame.blame = Blame::kApp;
  } else {
    frame.passed_over = {*frame.deadline, std::max(*frame.deadline, composed.start)};
  }
}

}  // namespace frameowl
