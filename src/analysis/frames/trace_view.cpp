#include "analysis/frames/trace_view.h"

#include <algorithm>

#include "base/parallel.h"
#include "catalog/engines.h"

namespace frameowl {
namespace {

std::uint16_t bit_of(const catalog::Engine& engine) { return 1U << (&engine - catalog::engines().data()); }

void add_outermost(const Thread& thread, SliceId id, std::vector<SliceId>& found) {
  if (found.empty() || thread.slices[id].start >= thread.slices[found.back()].end) found.push_back(id);
}

Landmarks find_landmarks(const Thread& thread, std::string_view name, const SliceNames& names) {
  Landmarks found;
  if (const catalog::Engine* const engine = catalog::engine_with_thread(name))
    found.engines = bit_of(*engine);
  std::uint16_t engines = 0;
  std::vector<SliceId> api_swaps;
  // A buffer is queued by slices inside slices, and only the outermost counts.
  Nanos drawing_until = 0;
  Nanos queueing_until = 0;
  for (SliceId id = 0; id < thread.slices.size(); ++id) {
    const Slice& slice = thread.slices[id];
    const SliceRole role = names[slice].role;
    engines |= names[slice].engines;
    if (role == SliceRole::kOther || !slice.finished()) continue;
    if (role == SliceRole::kDoFrame) found.do_frames.push_back(id);
    if (role == SliceRole::kLaunch) found.launches.push_back(id);
    if (role == SliceRole::kSuspendAll) found.suspensions.push_back(id);
    if (role == SliceRole::kBuild) add_outermost(thread, id, found.builds);
    if (role == SliceRole::kRaster) add_outermost(thread, id, found.rasters);
    if (slice.start < drawing_until) continue;
    if (role == SliceRole::kDrawFrame) {
      found.draw_frames.push_back(id);
      drawing_until = slice.end;
    } else if (role == SliceRole::kQueueBuffer && slice.start >= queueing_until) {
      found.swaps.push_back(id);
      queueing_until = slice.end;
    } else if (role == SliceRole::kSwap) {
      add_outermost(thread, id, api_swaps);
    }
  }
  found.engines |= engines;
  if (found.swaps.empty()) found.swaps = std::move(api_swaps);
  return found;
}

std::vector<Work> find_suspensions(const TraceView& view, ProcessId process) {
  // Stopping the threads and keeping them stopped are two slices.
  constexpr Nanos kBetweenSteps = 200 * kMicrosecond;
  std::vector<Work> slices;
  for (const ThreadId thread : view.trace.processes[process].threads) {
    for (const SliceId id : view.landmarks(thread).suspensions)
      slices.push_back({thread, view.trace.threads[thread].slices[id].interval()});
  }
  std::ranges::sort(slices, {}, [](const Work& work) { return work.span.start; });
  std::vector<Work> joined;
  for (const Work& next : slices) {
    if (joined.empty() || next.span.start > joined.back().span.end + kBetweenSteps) joined.push_back(next);
    joined.back().span.end = std::max(joined.back().span.end, next.span.end);
  }
  return joined;
}

}  // namespace

TraceView::TraceView(const Run& viewed, unsigned threads, std::optional<double> target)
    : trace(viewed),
      names(viewed.strings, threads),
      vsync(Vsync::of_display(viewed)),
      cores(viewed),
      target_fps(target),
      landmarks_(viewed.threads.size()),
      suspensions_(viewed.processes.size()),
      engines_(viewed.processes.size()) {
  parallel_for(landmarks_.size(), threads, [&](std::size_t id) {
    landmarks_[id] = find_landmarks(trace.threads[id], thread_name(id), names);
  });
  for (const auto& [source, observed] : trace.observed) {
    if (source != Source::kSlices && source != Source::kScheduling) continue;
    const bool is_slices = source == Source::kSlices;
    const IntervalSet unseen = observed.seen().missing_in(is_slices ? trace.span : trace.sched_span);
    for (const Interval hole : unseen.parts()) holes_.add(hole);
    const std::span<const Interval> excused =
        observed.excused().parts_in({trace.span.start, trace.span.start + 1});
    if (is_slices && !excused.empty()) slices_from_ = excused[0].end;
  }
  for (ProcessId process = 0; process < trace.processes.size(); ++process) {
    if (is_compositor(process)) compositor_thread_ = trace.processes[process].main_thread;
    suspensions_[process] = find_suspensions(*this, process);
    for (const ThreadId thread : trace.processes[process].threads)
      engines_[process] |= landmarks_[thread].engines;
  }
}

bool TraceView::uses(ProcessId process, const catalog::Engine& engine) const {
  return (engines_[process] & bit_of(engine)) != 0;
}

std::optional<Work> TraceView::suspension_during(const Work& work) const {
  const ProcessId process = trace.threads[work.thread].process;
  if (process == kNone) return std::nullopt;
  const std::vector<Work>& all = suspensions_[process];
  const auto found =
      std::ranges::upper_bound(all, work.span.start, {}, [](const Work& one) { return one.span.end; });
  if (found == all.end() || found->thread == work.thread || !found->span.overlaps(work.span))
    return std::nullopt;
  return *found;
}

NamedThread TraceView::named(ThreadId thread) const {
  if (thread == kNone) return {};
  return {thread, trace.threads[thread].tid, std::string(thread_name(thread))};
}

bool TraceView::is_render_thread(ThreadId thread) const {
  return !landmarks_[thread].draw_frames.empty() || thread_name(thread) == "RenderThread";
}

bool TraceView::is_binder_thread(ThreadId thread) const {
  const std::string_view name = thread_name(thread);
  return name.starts_with("binder:") || name.starts_with("Binder") || name.starts_with("HwBinder:");
}

bool TraceView::is_compositor(ProcessId process) const {
  const std::string_view name = trace.process_name(process);
  return name.ends_with("surfaceflinger") || name == "SurfaceFlinger";
}

ThreadId TraceView::render_thread_of(ProcessId process) const {
  if (process == kNone) return kNone;
  const std::vector<ThreadId>& threads = trace.processes[process].threads;
  // Threads that RenderThread starts inherit its name, and get later tids.
  const auto rank = [&](ThreadId id) {
    return std::tuple(!is_render_thread(id), landmarks_[id].draw_frames.empty(), trace.threads[id].tid);
  };
  const auto best = std::ranges::min_element(threads, {}, rank);
  return best != threads.end() && is_render_thread(*best) ? *best : kNone;
}

std::optional<StateTimes> TraceView::state_times(const Work& work) const {
  const std::span<const StateChange> states = trace.threads[work.thread].states_from(work.span.start);
  if (states.empty() || states[0].start > work.span.start || has_hole(work.span)) return std::nullopt;
  StateTimes times;
  for (std::size_t i = 0; i < states.size() && states[i].start < work.span.end; ++i) {
    const Nanos end = i + 1 < states.size() ? states[i + 1].start : trace.sched_span.end;
    const Nanos length = Interval{states[i].start, end}.clipped_to(work.span).length();
    switch (states[i].state) {
      case ThreadState::kRunning: times.running += length; break;
      case ThreadState::kRunnable: times.runnable += length; break;
      case ThreadState::kSleeping: times.sleeping += length; break;
      case ThreadState::kBlocked: times.blocked += length; break;
      default: break;
    }
  }
  if (times.running + times.runnable + times.sleeping + times.blocked != work.span.length())
    return std::nullopt;
  return times;
}

}  // namespace frameowl
