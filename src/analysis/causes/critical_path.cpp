#include "analysis/causes/critical_path.h"

#include <algorithm>
#include <utility>

#include "analysis/causes/wait_causes.h"
#include "analysis/frames/engines_of.h"

namespace frameowl {
namespace {

// When the thread last stopped running within `span`.
std::optional<Nanos> last_activity(const Run& trace, ThreadId thread, Interval span) {
  std::optional<Nanos> last;
  if (thread == kNone) return last;
  const std::span<const StateChange> states = trace.threads[thread].states_from(span.start);
  for (std::size_t i = 0; i + 1 < states.size() && states[i].start < span.end; ++i) {
    if (states[i].state == ThreadState::kRunning) last = std::min(span.end, states[i + 1].start);
  }
  return last;
}

// The thread of the process that last called SurfaceFlinger in `span`, else kNone.
ThreadId last_sender(const TraceView& view, ProcessId process, ProcessId compositor, Interval span) {
  std::pair<Nanos, ThreadId> last = {span.start, kNone};
  for (const ThreadId server : view.trace.processes[compositor].threads) {
    if (!view.is_binder_thread(server)) continue;
    for (const StateChange& change : view.trace.threads[server].states_from(last.first)) {
      if (change.start > span.end) break;
      const ThreadId waker = waker_of(&change);
      if (change.start >= last.first && waker != kNone && view.trace.threads[waker].process == process)
        last = {change.start, waker};
    }
  }
  return last.second;
}

// With no frame slices, RenderThread's wait for work leads back to the UI thread through its waker.
void add_unmarked_legs(const TraceView& view, const Frame& frame, Interval whole, CriticalPath& path) {
  const Run& trace = view.trace;
  path.pipeline = {trace.processes[frame.process].main_thread, view.render_thread_of(frame.process)};
  path.unseen = whole;
  // Then this frame has no slices because another process made it, for a layer that this one owns.
  if (view.names.has(SliceRole::kDoFrame)) return;
  if (!trace.has_wakeups) {
    path.legs.push_back({path.pipeline.ui, std::exchange(path.unseen, {})});
    return;
  }
  if (const std::optional<Nanos> rendered = last_activity(trace, path.pipeline.render, whole)) {
    path.legs.push_back({path.pipeline.render, {whole.start, *rendered}});
    path.gpu = {*rendered, std::exchange(path.unseen, {}).end};
    return;
  }
  // A frame that nothing drew is a change to a layer, and ends when SurfaceFlinger has been told.
  const ProcessId compositor = trace.display_frames.empty() ? kNone : trace.display_frames.front().process;
  const ThreadId sender = compositor == kNone ? kNone : last_sender(view, frame.process, compositor, whole);
  if (sender == kNone) return;
  path.pipeline = {sender, kNone, true};
  path.legs.push_back({sender, std::exchange(path.unseen, {})});
}

// Where the engine's thread for the app's code is known, any other that it waits for is a worker.
void add_engine(const TraceView& view, const Frame& frame, Pipeline& pipeline) {
  const catalog::Engine* const engine = engine_of_frame(view, frame);
  if (engine == nullptr) return;
  if (!frame.render) pipeline.render = kNone;
  // Threads that it starts inherit its name, and get later tids.
  for (const ThreadId id : frame.ui ? std::vector<ThreadId>() : stage_threads(view, frame.process, *engine)) {
    if (engine->stage_of(view.thread_name(id)) != catalog::Engine::Stage::kLogic) continue;
    const bool is_older =
        pipeline.ui == kNone || view.trace.threads[id].tid < view.trace.threads[pipeline.ui].tid;
    if (id == pipeline.render || (is_older && pipeline.ui != pipeline.render)) pipeline.ui = id;
  }
  if (pipeline.ui != kNone) pipeline = {pipeline.ui, pipeline.render, false, engine};
}

void add_app_legs(const TraceView& view, const Frame& frame, CriticalPath& path) {
  const Nanos start = start_of_path(frame);
  const Interval whole = {start, frame.span.end};
  if (!frame.ui && !frame.render) return add_unmarked_legs(view, frame, whole, path);

  path.pipeline = {frame.ui ? frame.ui->thread : kNone,
                   frame.render ? frame.render->thread : view.render_thread_of(frame.process),
                   frame.source == FrameSource::kSwap};
  add_engine(view, frame, path.pipeline);
  Nanos reached = start;
  const auto add_leg = [&](ThreadId thread, Nanos until) {
    const Interval span = Interval{reached, until}.clipped_to(whole);
    if (span.empty()) return;
    path.legs.push_back({thread, span});
    reached = span.end;
  };
  // An engine's build may go on long after it has handed a picture over, and the frame lasts until it ends.
  const bool hands_over = frame.render && frame.source != FrameSource::kEngine;
  if (frame.ui)
    add_leg(frame.ui->thread, std::min(frame.ui->span.end, hands_over ? frame.render->span.start : kMaxTime));
  if (frame.render) add_leg(frame.render->thread, frame.render->span.end);
  // FrameTimeline ends a frame with the GPU's fence, but a dropped one when it was dropped.
  if (frame.verdict != Verdict::kDropped) (frame.render ? path.gpu : path.unseen) = {reached, whole.end};
}

// SurfaceFlinger takes no buffer whose GPU work is unfinished, and none while it is busy itself.
CriticalPath path_of_wait_for_screen(const TraceView& view, const Frame& frame) {
  CriticalPath path;
  const Cause cause = who_held_up_screen(view, frame.process, frame.passed_over.start);
  (cause == Cause::kGpu          ? path.gpu
   : cause == Cause::kCompositor ? path.compositor
                                 : path.passed_over) = frame.passed_over;
  return path;
}

}  // namespace

Nanos start_of_path(const Frame& frame) {
  return std::min(
      {frame.span.start, frame.due.value_or(kMaxTime), frame.ui ? frame.ui->span.start : kMaxTime});
}

CriticalPath path_of_frame(const TraceView& view, const Frame& frame) {
  CriticalPath path;
  if (!frame.passed_over.empty()) return path_of_wait_for_screen(view, frame);
  if (frame.blame != Blame::kCompositor) add_app_legs(view, frame, path);
  if (frame.display_frame == kNone || !frame.missed()) return path;
  const DisplayFrame& display = view.trace.display_frames[frame.display_frame];
  if (display.expected && (display.jank & jank::kCompositorMissed) != 0) {
    // While the app was still at work, SurfaceFlinger's delay cost this frame nothing.
    const Nanos from = std::max(display.expected->end, path.legs.empty() ? 0 : frame.span.end);
    path.compositor = {from, std::max(from, display.actual.end)};
  }
  path.display_frame = frame.display_frame;
  return path;
}

CriticalPath path_of_stall(const TraceView& view, const Work& stall) {
  return {{stall.thread, view.render_thread_of(view.trace.threads[stall.thread].process), false,
           engine_that_stalls_on(view, stall.thread)},
          {stall}};
}

PathWalker walk_path(const TraceView& view, const CriticalPath& path, std::span<const Work> explained) {
  PathWalker walker(view, path.pipeline, explained);
  // A span starts at each end of a slice, and at about as many changes of state.
  std::size_t slices = 0;
  for (const Work& leg : path.legs) {
    const Thread& thread = view.trace.threads[leg.thread];
    slices += thread.first_slice_from(std::max(leg.span.start, leg.span.end)) -
              thread.first_slice_from(leg.span.start);
  }
  walker.spans.reserve(4 * slices);
  for (const Work& leg : path.legs) walker.walk(leg);
  for (const auto& [time, cause] : {std::pair(path.gpu, Cause::kGpu), std::pair(path.unseen, Cause::kUnknown),
                                    std::pair(path.compositor, Cause::kCompositor)}) {
    if (!time.empty()) walker.spans.push_back({time, time.length(), cause});
  }
  if (!path.passed_over.empty())
    walker.spans.push_back(
        {path.passed_over, path.passed_over.length(), Cause::kUnknown, {}, Basis::kPassedOver});
  return walker;
}

}  // namespace frameowl
