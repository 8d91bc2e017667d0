#include <algorithm>

#include "analysis/frames/busy_periods.h"
#include "analysis/frames/frame_sources.h"

namespace frameowl {
namespace {

// Fewer are a screenshot or a thumbnail, not a stream of frames.
constexpr std::size_t kFewestSwaps = 5;
constexpr std::size_t kNeighbours = 61;
constexpr Nanos kShortestPause = 100 * kMillisecond;

// The usual interval around swap `index`, as a whole number of vsyncs where those are measured.
Nanos pace_at(const std::vector<Nanos>& ends, std::size_t index, std::optional<Nanos> period) {
  const std::size_t count = std::min(kNeighbours, ends.size() - 1);
  const std::size_t first = std::min(index - std::min(index, count / 2), ends.size() - 1 - count);
  std::vector<Nanos> intervals(count);
  for (std::size_t i = 0; i < count; ++i) intervals[i] = ends[first + i + 1] - ends[first + i];
  std::ranges::nth_element(intervals, intervals.begin() + count / 2);
  const Nanos median = intervals[count / 2];
  return period ? std::max<Nanos>(1, (median + *period / 2) / *period) * *period : median;
}

// Views are drawn only when they change: by RenderThread, or before Android 5 inside a traversal.
bool draws_on_demand(const TraceView& view, ThreadId thread) {
  const Column<Slice>& slices = view.trace.threads[thread].slices;
  for (SliceId id = view.landmarks(thread).swaps.back(); id != kNone && slices[id].finished();
       id = slices[id].parent) {
    if (view.trace.strings[slices[id].name] == "performTraversals") return true;
  }
  return view.is_render_thread(thread);
}

bool is_mostly_idle(const TraceView& view, ThreadId thread, Interval span) {
  return busy_time(view, thread, span) < span.length() / 4;
}

// A still screen and a frozen one both swap nothing. This thread was idle; the screen was still if so
// were the threads of its process that woke it. Returns when the pause ended.
std::optional<Nanos> end_of_pause(const TraceView& view, ThreadId id, Interval gap) {
  // Where frames are drawn on demand, slices alone tell.
  if (!view.state_times({id, gap})) {
    return draws_on_demand(view, id) ? std::optional(busy_since(view, id, gap)) : std::nullopt;
  }
  const Thread& thread = view.trace.threads[id];
  const std::span<const StateChange> states = thread.states_from(gap.start);
  Interval longest_sleep;
  for (std::size_t i = 1; i < states.size() && states[i].start < gap.end; ++i) {
    const Interval before = {states[i - 1].start, states[i].start};
    if (states[i - 1].state != ThreadState::kSleeping) continue;
    if (before.length() > longest_sleep.length()) longest_sleep = before;
    const ThreadId waker = waker_of(&states[i]);
    if (waker != kNone && before.length() > gap.length() / 4 &&
        view.trace.threads[waker].process == thread.process && !is_mostly_idle(view, waker, before)) {
      return std::nullopt;
    }
  }
  return std::max(gap.start, longest_sleep.end);
}

void add_swaps(const TraceView& view, ThreadId thread, std::vector<Frame>& frames) {
  std::vector<Nanos> ends;
  for (const SliceId swap : view.landmarks(thread).swaps)
    ends.push_back(view.trace.threads[thread].slices[swap].end);
  const bool on_demand = draws_on_demand(view, thread);
  for (std::size_t i = 1; i < ends.size(); ++i) {
    Frame& frame =
        frames.emplace_back(Frame{view.trace.threads[thread].process, 0, std::nullopt, FrameSource::kSwap});
    frame.span = {ends[i - 1], ends[i]};
    const std::optional<Nanos> period = view.vsync.period_at(ends[i]);
    const Nanos pace = pace_at(ends, i, period);
    const Nanos shortest_pause = on_demand ? std::min(pace + pace / 2, kShortestPause) : kShortestPause;
    const bool looks_idle = frame.span.length() >= shortest_pause && is_mostly_idle(view, thread, frame.span);
    const std::optional<Nanos> resumed = looks_idle ? end_of_pause(view, thread, frame.span) : std::nullopt;
    frame.span.start = resumed.value_or(frame.span.start);
    frame.render = {thread, frame.span};
    // Without scheduling data a long gap counts as a frame time, but cannot be called late.
    if (resumed || view.has_hole(frame.span) || (looks_idle && !view.state_times(*frame.render))) continue;

    // Swaps are not tied to vsync, so a frame has missed one only when it is nearer to the next.
    frame.due = frame.span.start;
    frame.deadline = std::min(kMaxTime, frame.span.start + pace) + period.value_or(pace) / 2;
    frame.verdict = frame.span.end > *frame.deadline ? Verdict::kLate : Verdict::kOnTime;
    frame.blame = frame.verdict == Verdict::kLate ? Blame::kApp : Blame::kNobody;
  }
}

}  // namespace

std::vector<Frame> swap_frames(const TraceView& view, ProcessId process, std::span<const Frame> known) {
  std::vector<Frame> frames;
  if (view.is_compositor(process)) return frames;
  for (const ThreadId thread : view.trace.processes[process].threads) {
    // Binder threads queue the buffers of other processes.
    if (view.landmarks(thread).swaps.size() < kFewestSwaps || view.is_binder_thread(thread)) continue;
    const bool is_known =
        !view.landmarks(thread).draw_frames.empty() || std::ranges::any_of(known, [&](const Frame& frame) {
          return frame.ui && frame.ui->thread == thread;
        });
    if (!is_known) add_swaps(view, thread, frames);
  }
  return frames;
}

}  // namespace frameowl
