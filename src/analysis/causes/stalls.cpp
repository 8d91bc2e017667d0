#include "analysis/causes/stalls.h"

#include <algorithm>

#include "analysis/frames/busy_periods.h"
#include "analysis/frames/engines_of.h"

namespace frameowl {
namespace {

void add_stalls(const TraceView& view, ThreadId id, std::span<const Frame> frames, Interval window,
                std::vector<Work>& stalls) {
  const Thread& thread = view.trace.threads[id];
  const ProcessId process = thread.process;
  const bool is_main = view.trace.is_main_thread(id);
  const catalog::Engine* const engine = engine_that_stalls_on(view, id);
  const auto add_if_long = [&](Interval span) {
    if (span.length() >= kShortestStall && span.overlaps(window) && !view.has_hole(span))
      stalls.push_back({id, span});
  };

  // A frame ends a stall: the thread got round to it.
  std::vector<Interval> breaks;
  std::vector<Nanos> missed_starts;
  for (const Frame& frame : frames) {
    if (frame.process != process) continue;
    if (frame.ui && frame.missed()) missed_starts.push_back(frame.ui->span.start);
    // An engine's thread that marks no slices has its work in the swaps that it leads to.
    const bool is_own_swap =
        frame.source == FrameSource::kSwap &&
        (frame.render->thread == id || (!is_main && engine_of_frame(view, frame) == engine));
    if (is_own_swap ||
        (is_main && frame.source == FrameSource::kTimeline && view.landmarks(id).do_frames.empty())) {
      breaks.push_back(frame.span);
    }
    if (frame.source == FrameSource::kEngine && frame.ui && frame.ui->thread == id)
      breaks.push_back(frame.ui->span);
  }
  std::ranges::sort(missed_starts);
  for (const SliceId do_frame : view.landmarks(id).do_frames) {
    const Interval span = thread.slices[do_frame].interval();
    breaks.push_back(span);
    if (!std::ranges::binary_search(missed_starts, span.start)) add_if_long(span);
  }
  breaks = IntervalSet::union_of(std::move(breaks)).into_parts();

  for (Interval busy : busy_periods(view, id, {0, kMaxTime})) {
    if (busy.length() < kShortestStall) continue;
    for (auto next = std::ranges::upper_bound(breaks, busy.start, {}, &Interval::end);
         next != breaks.end() && next->start < busy.end; ++next) {
      add_if_long({busy.start, next->start});
      busy.start = next->end;
    }
    add_if_long(busy);
  }
}

}  // namespace

std::vector<Work> find_stalls(const TraceView& view, ProcessId process, std::span<const Frame> frames,
                              Interval window) {
  std::vector<Work> stalls;
  for (const ThreadId id : view.trace.processes[process].threads) {
    if (view.trace.is_main_thread(id) || engine_that_stalls_on(view, id) != nullptr)
      add_stalls(view, id, frames, window, stalls);
  }
  return stalls;
}

}  // namespace frameowl
