#include <algorithm>
#include <map>
#include <utility>

#include "analysis/frames/busy_periods.h"
#include "analysis/frames/frame_sources.h"

namespace frameowl {
namespace {

Vsync vsync_from_callbacks(std::span<const UiFrame> frames, ThreadId thread) {
  std::vector<Nanos> starts;
  for (const UiFrame& frame : frames) {
    if (frame.ui && frame.ui->thread == thread) starts.push_back(frame.start());
  }
  return Vsync::from_events(std::move(starts));
}

// The vsync that the frame was for. If other work kept the UI thread from one frame right up to the
// next, the app was animating, and the frame was due at the first vsync that passed meanwhile.
Nanos due_time(const TraceView& view, const Work& ui, const Work* previous, Nanos period) {
  const Nanos latest = view.vsync.app_tick_before(ui.span.start).value_or(ui.span.start);
  if (previous == nullptr || latest - previous->span.end < period) return latest;
  const Nanos busy_from = busy_since(view, ui.thread, {previous->span.end, ui.span.start});
  if (busy_from >= latest || busy_from - previous->span.end > period) return latest;
  return latest - (latest - busy_from) / period * period;
}

// Whether the first of `frames`, which drew nothing, took so long that it missed a vsync and left the drawing
// to the next.
bool puts_off_drawing(std::span<const UiFrame> frames, Nanos period) {
  const Work& ui = *frames[0].ui;
  if (ui.span.length() <= period) return false;
  const auto next = std::ranges::find_if(
      frames.subspan(1), [&](const UiFrame& one) { return one.ui && one.ui->thread == ui.thread; });
  return next != frames.end() && (next->render || next->draws_itself) &&
         next->start() - ui.span.end <= period;
}

// With a full queue each frame waits for a buffer and ends after its deadline, yet one is shown every vsync.
bool is_stuffed(const TraceView& view, const Frame& frame, const Frame* previous, Nanos period) {
  if (!frame.render || previous == nullptr || !previous->render) return false;
  const Nanos behind_previous = previous->verdict == Verdict::kStuffed ? previous->span.end - *frame.due : 0;
  return frame.span.end - previous->span.end <= period * 3 / 2 &&
         frame.span.end - *frame.deadline <= time_in_role(view, *frame.render, SliceRole::kDequeueBuffer) +
                                                 std::max<Nanos>(0, behind_previous);
}

void judge(const TraceView& view, Frame& frame, const Frame* previous, Nanos period) {
  if (view.has_hole({std::min(*frame.due, frame.span.start), frame.span.end})) return frame.due.reset();
  frame.deadline = *frame.due + period;
  if (frame.span.end <= *frame.deadline) {
    frame.verdict = Verdict::kOnTime;
  } else if (is_stuffed(view, frame, previous, period)) {
    frame.verdict = Verdict::kStuffed;
  } else {
    frame.verdict = Verdict::kLate;
    frame.blame = Blame::kApp;
  }
}

}  // namespace

std::vector<Frame> choreographer_frames(const TraceView& view, ProcessId process,
                                        std::span<const UiFrame> ui_frames) {
  struct Drawer {
    Vsync own_vsync;
    const Work* last_callback = nullptr;
    std::optional<Frame> last_frame;
  };
  std::map<ThreadId, Drawer> drawers;
  std::vector<Frame> frames;
  for (const UiFrame& source : ui_frames) {
    if (!source.ui) continue;
    const Work& ui = *source.ui;
    if (!drawers.contains(ui.thread))
      drawers.emplace(ui.thread, Drawer{vsync_from_callbacks(ui_frames, ui.thread)});
    Drawer& drawer = drawers.at(ui.thread);
    const Work* const previous_callback = std::exchange(drawer.last_callback, &ui);
    std::optional<Nanos> period = view.vsync.period_at(ui.span.start);
    if (!period) period = drawer.own_vsync.period_at(ui.span.start);
    const bool drew = source.render || source.draws_itself;
    if (!drew && !(period && puts_off_drawing({&source, ui_frames.data() + ui_frames.size()}, *period)))
      continue;

    Frame& frame = frames.emplace_back(Frame{process, 0, source.token, FrameSource::kChoreographer});
    frame.span = {ui.span.start, source.render ? source.render->span.end : ui.span.end};
    source.copy_to(frame, view);
    frame.has_picture = drew;
    if (period) {
      frame.due = due_time(view, ui, previous_callback, *period);
      judge(view, frame, drawer.last_frame ? &*drawer.last_frame : nullptr, *period);
    }
    drawer.last_frame = frame;
  }
  return frames;
}

}  // namespace frameowl
