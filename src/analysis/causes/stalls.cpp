#include "analysis/causes/stalls.h"

#include <algorithm>

#include "analysis/frames/busy_periods.h"

namespace frameowl {

std::vector<Work> find_stalls(const TraceView& view, ProcessId process, std::span<const Frame> frames,
                              Interval window) {
  const ThreadId id = view.trace.processes[process].main_thread;
  const Thread& thread = view.trace.threads[id];
  std::vector<Work> stalls;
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
    const bool is_own_swap = frame.source == FrameSource::kSwap && frame.render->thread == id;
    if (is_own_swap || (frame.source == FrameSource::kTimeline && view.landmarks(id).do_frames.empty())) {
      breaks.push_back(frame.span);
    }
  }
  std::ranges::sort(missed_starts);
  for (const SliceId do_frame : view.landmarks(id).do_frames) {
    const Interval span = thread.slices[do_frame].interval();
    breaks.push_back(span);
    if (!std::ranges::binary_search(missed_starts, span.start)) add_if_long(span);
  }
  merge_intervals(breaks);

  for (Interval busy : busy_periods(view, id, {0, kMaxTime})) {
    if (busy.length() < kShortestStall) continue;
    for (auto next = std::ranges::upper_bound(breaks, busy.start, {}, &Interval::end);
         next != breaks.end() && next->start < busy.end; ++next) {
      add_if_long({busy.start, next->start});
      busy.start = next->end;
    }
    add_if_long(busy);
  }
  return stalls;
}

}  // namespace frameowl
