#include <algorithm>

#include "analysis/frames/engines_of.h"
#include "analysis/frames/frame_sources.h"
#include "analysis/frames/latches.h"
#include "analysis/frames/pace_judge.h"
#include "analysis/frames/rests.h"
#include "analysis/frames/slack.h"
#include "analysis/frames/surfaces.h"

namespace frameowl {
namespace {

// Fewer are a screenshot or a thumbnail, not a stream of frames.
constexpr std::size_t kFewestSwaps = 5;

void judge_swap(const TraceView& view, const catalog::Engine& engine, const Swap& swap, Frame& frame) {
  const Nanos longest = frame.pace.longest(false);
  if (frame.span.length() > longest) {
    const std::optional<Nanos> resumed = end_of_rest(view, *frame.render, engine, frame.pace);
    frame.follows_rest = resumed.has_value();
    frame.render->span.start = frame.span.start = resumed.value_or(frame.span.start);
    // Only an app that draws what has changed is known to have had a frame due from that moment.
    if (resumed && (engine.demand != Demand::kOnChange || frame.span.length() > longest)) return;
    // Then the gap counts as a frame time, but cannot be called late.
    if (!resumed && may_be_a_rest(view, *frame.render, engine)) return;
  }
  if (view.has_hole(frame.span)) return;
  frame.due = frame.span.start;
  frame.deadline = std::min(kMaxTime, frame.span.start + longest);
  frame.verdict = frame.span.end > *frame.deadline ? Verdict::kLate : Verdict::kOnTime;
  frame.blame = frame.verdict == Verdict::kLate ? Blame::kApp : Blame::kNobody;
  if (swap.latches) judge_by_screen(view, *swap.latches, frame);
}

void add_surface(const TraceView& view, std::span<const Swap> swaps, std::uint32_t surface,
                 std::vector<Frame>& frames) {
  const ThreadId usual = swaps[swaps.size() / 2].thread;
  const catalog::Engine& engine = *engine_of_swaps(view, usual);
  const auto gap_before = [&](std::size_t at) {
    return Interval{swaps[at].span.end, swaps[at + 1].span.end};
  };
  const PaceRules rules = pace_rules_of_swaps(view, usual);
  const std::size_t first = frames.size();
  PaceJudge judge(
      rules, swaps.size() - 1, [&](std::size_t at) { return gap_before(at).length(); },
      [&](std::size_t at) { return view.vsync.period_at(swaps[at + 1].span.end).value_or(0); });
  for (std::size_t at = 0; at + 1 < swaps.size(); ++at) {
    const Swap& swap = swaps[at + 1];
    Frame& frame = frames.emplace_back(
        Frame{view.trace.threads[swap.thread].process, swap.layer, std::nullopt, FrameSource::kSwap});
    frame.surface = surface;
    frame.span = gap_before(at).clipped_to({0, swap.span.end});
    frame.render = {swap.thread, frame.span};
    frame.pace = judge.at(at, frame.span.length(), false);
  }
  const std::span<Frame> added = std::span(frames).subspan(first);
  if (!rules.is_video) replace_forced_paces(view, engine, added);
  for (std::size_t at = 0; at < added.size(); ++at) {
    if (added[at].pace) judge_swap(view, engine, swaps[at + 1], added[at]);
  }
}

}  // namespace

std::vector<Frame> swap_frames(const TraceView& view, ProcessId process, std::span<const Frame> known) {
  std::vector<Frame> frames;
  if (view.is_compositor(process)) return frames;
  std::vector<ThreadId> threads;
  for (const ThreadId thread : view.trace.processes[process].threads) {
    const Landmarks& marks = view.landmarks(thread);
    // Binder threads queue the buffers of other processes.
    if (marks.swaps.size() < kFewestSwaps || view.is_binder_thread(thread)) continue;
    const bool is_known =
        !marks.draw_frames.empty() || !marks.rasters.empty() ||
        std::ranges::any_of(known, [&](const Frame& frame) {
          return frame.source != FrameSource::kEngine && frame.ui && frame.ui->thread == thread;
        });
    if (!is_known) threads.push_back(thread);
  }
  std::uint32_t surface = 0;
  for (const std::vector<Swap>& swaps : swaps_by_surface(view, threads)) {
    if (swaps.size() >= kFewestSwaps) add_surface(view, swaps, ++surface, frames);
  }
  return frames;
}

}  // namespace frameowl
