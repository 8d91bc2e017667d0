#include "analysis/frames/ui_frames.h"

#include <algorithm>

namespace frameowl {
namespace {

UiFrame read_do_frame(const TraceView& view, ThreadId id, SliceId do_frame) {
  const Thread& thread = view.trace.threads[id];
  const Slice& slice = thread.slices[do_frame];
  UiFrame frame{.token = first_number(view.trace.strings[slice.name]), .ui = Work{id, slice.interval()}};
  bool draws = false;
  bool queues = false;
  bool has_phases = false;
  for (const Slice& inner : thread.descendants(do_frame)) {
    const SliceMeaning& meaning = view.names[inner];
    if (meaning.role == SliceRole::kResync)
      frame.resynced_token = first_number(view.trace.strings[inner.name]);
    draws |= meaning.phase == UiPhase::kDraw;
    has_phases |= meaning.phase != UiPhase::kOther;
    queues |= meaning.role == SliceRole::kQueueBuffer;
  }
  // In a trace with no DrawFrame at all, a doFrame is all that shows a frame.
  frame.draws_itself =
      view.names.has(SliceRole::kDrawFrame) ? draws && queues : draws || (!queues && !has_phases);
  return frame;
}

// The UI thread waits for RenderThread to take a frame over, so a DrawFrame starts inside its doFrame.
// A process can have several UI threads; the vsync id, where there is one, tells them apart.
UiFrame* find_requester(std::span<UiFrame> frames, Nanos start, std::optional<std::int64_t> token) {
  constexpr int kMaxLookBack = 32;
  UiFrame* same_token = nullptr;
  auto frame = std::ranges::upper_bound(frames, start, {}, &UiFrame::start);
  for (int steps = 0; steps < kMaxLookBack && frame != frames.begin(); ++steps) {
    --frame;
    const bool has_token = token && (frame->token == token || frame->resynced_token == token);
    if (frame->ui->span.contains(start) && (has_token || !token || !frame->token)) return &*frame;
    if (has_token && same_token == nullptr) same_token = &*frame;
  }
  return same_token;
}

}  // namespace

void UiFrame::copy_to(Frame& frame, const TraceView& view) const {
  frame.ui = ui;
  frame.render = render;
  if (ui) frame.ui_states = view.state_times(*ui);
  if (render) frame.render_time = render_time;
}

std::vector<UiFrame> find_ui_frames(const TraceView& view, ProcessId process) {
  const std::vector<ThreadId>& threads = view.trace.processes[process].threads;
  std::vector<UiFrame> frames;
  for (const ThreadId thread : threads) {
    for (const SliceId slice : view.landmarks(thread).do_frames)
      frames.push_back(read_do_frame(view, thread, slice));
  }
  std::ranges::stable_sort(frames, {}, &UiFrame::start);

  const std::size_t with_ui = frames.size();
  for (const ThreadId thread : threads) {
    for (const SliceId id : view.landmarks(thread).draw_frames) {
      const Slice& slice = view.trace.threads[thread].slices[id];
      const std::optional<std::int64_t> token = first_number(view.trace.strings[slice.name]);
      UiFrame* frame = find_requester({frames.data(), with_ui}, slice.start, token);
      if (frame == nullptr) frame = &frames.emplace_back(UiFrame{token});
      if (!frame->render) frame->render = {thread, slice.interval()};
      frame->render->span.end = std::max(frame->render->span.end, slice.end);
      frame->render_time += slice.interval().length();
    }
  }
  std::ranges::stable_sort(frames, {}, &UiFrame::start);
  return frames;
}

}  // namespace frameowl
