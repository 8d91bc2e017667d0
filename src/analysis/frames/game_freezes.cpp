#include "analysis/frames/game_freezes.h"

#include <algorithm>
#include <array>

#include "analysis/frames/busy_periods.h"
#include "analysis/frames/engines_of.h"
#include "base/interval_set.h"

namespace frameowl {
namespace {

constexpr Nanos kShortestGameFreeze = 500 * kMillisecond;
// A game may draw a few more frames after it is told to pause.
constexpr Nanos kTimeToPause = 500 * kMillisecond;

bool draws_a_game(const TraceView& view, ThreadId thread) {
  constexpr std::size_t kFewestOfAStream = 5;
  if (view.landmarks(thread).swaps.size() < kFewestOfAStream || view.is_binder_thread(thread)) return false;
  const Demand demand = engine_of_swaps(view, thread)->demand;
  if (demand != Demand::kUnknown) return demand == Demand::kAlways;
  return !catalog::is_video_thread(view.thread_name(thread)) &&
         std::ranges::any_of(view.trace.processes[view.trace.threads[thread].process].threads,
                             [&](ThreadId id) { return catalog::is_game_thread(view.thread_name(id)); });
}

constexpr std::array<std::string_view, 9> kPutsGameAside = {
    "activityPause",   "activityStop",     "activityDestroy",   "performPause:",      "performStop:",
    "performDestroy:", "surfaceDestroyed", "eglDestroySurface", "DestroySwapchainKHR"};
constexpr std::array<std::string_view, 3> kGivesSurface = {"surfaceCreated", "eglCreateWindowSurface",
                                                           "CreateSwapchainKHR"};

// When the first slice of the thread's process began whose name starts with one of `names`; else
// `within.end`.
Nanos first_slice_named(const TraceView& view, ThreadId of, std::span<const std::string_view> names,
                        Interval within) {
  for (const ThreadId id : view.trace.processes[view.trace.threads[of].process].threads) {
    const Thread& thread = view.trace.threads[id];
    for (SliceId at = thread.first_slice_from(within.start);
         at < thread.slices.size() && thread.slices[at].start < within.end; ++at) {
      const std::string_view name = view.trace.strings[thread.slices[at].name];
      if (std::ranges::any_of(names, [&](std::string_view start) { return name.starts_with(start); }))
        within.end = thread.slices[at].start;
    }
  }
  return within.end;
}

bool was_running_at_start(const TraceView& view, const Work& gap) {
  const Nanos soon = gap.span.start + kShortestGameFreeze;
  const ProcessId process = view.trace.threads[gap.thread].process;
  return std::ranges::any_of(view.trace.processes[process].threads, [&](ThreadId id) {
    const Thread& thread = view.trace.threads[id];
    return (!thread.states.empty() && thread.states[0].start < soon) || thread.first_slice_from(soon) > 0;
  });
}

bool gets_a_surface(const TraceView& view, const Work& gap) {
  return first_slice_named(view, gap.thread, kGivesSurface, {-kMaxTime, gap.span.end}) < gap.span.end;
}

// The part of a gap in the swaps of `gap.thread` in which a frame was still due.
Interval part_in_front(const TraceView& view, const Work& gap) {
  const Thread& swapper = view.trace.threads[gap.thread];
  const Process& process = view.trace.processes[swapper.process];
  Nanos end =
      first_slice_named(view, gap.thread, kPutsGameAside, {gap.span.start - kTimeToPause, gap.span.end});
  // What is resumed had been paused.
  if (end == gap.span.end && process.main_thread != kNone &&
      time_in_role(view, {process.main_thread, gap.span}, SliceRole::kLaunch) > 0)
    end = gap.span.start;
  for (const StateChange& change : swapper.states_from(gap.span.start)) {
    if (change.start >= end) break;
    if (change.state == ThreadState::kDead) end = change.start;
  }
  return {gap.span.start, std::max(gap.span.start, end)};
}

// Each long time in which none of the game's surfaces got a swap.
std::vector<Work> long_gaps_of_game(const TraceView& view, const App& app) {
  std::vector<Work> gaps;
  for (const ProcessId process : app.processes) {
    for (const ThreadId id : view.trace.processes[process].threads) {
      if (!draws_a_game(view, id)) continue;
      for (const SliceId swap : view.landmarks(id).swaps)
        gaps.push_back({id, {view.trace.threads[id].slices[swap].end, view.trace.span.end}});
    }
  }
  std::ranges::stable_sort(gaps, {}, [](const Work& gap) { return gap.span.start; });
  if (!gaps.empty()) {
    const Work before_first = {gaps[0].thread, {view.trace.span.start, gaps[0].span.start}};
    if (was_running_at_start(view, before_first) && !gets_a_surface(view, before_first))
      gaps.insert(gaps.begin(), before_first);
  }
  for (std::size_t at = 1; at < gaps.size(); ++at) gaps[at - 1].span.end = gaps[at].span.start;
  std::erase_if(gaps, [](const Work& gap) { return gap.span.length() < kShortestGameFreeze; });
  return gaps;
}

std::vector<Interval> freezes_of_game(const TraceView& view, const App& app, Interval window) {
  std::vector<Interval> freezes;
  const auto observed = view.trace.observed.find(Source::kSlices);
  for (const Work& gap : long_gaps_of_game(view, app)) {
    const auto is_judged = [&](const Frame& frame) {
      return frame.span.end == gap.span.end && frame.verdict != Verdict::kUnknown && !frame.follows_rest;
    };
    if (std::ranges::any_of(app.frames, is_judged)) continue;
    const Interval still = part_in_front(view, gap).clipped_to(window);
    if (still.empty()) continue;
    const auto add = [&](Interval part) {
      if (part.length() >= kShortestGameFreeze) freezes.push_back(part);
    };
    if (observed == view.trace.observed.end()) {
      add(still);
      continue;
    }
    const IntervalSet& seen = observed->second.seen();
    for (const Interval part : seen.parts_in(still)) add(part.clipped_to(still));
  }
  return freezes;
}

}  // namespace

void check_game_freezes(const TraceView& view, bool is_named, Analysis& analysis) {
  std::vector<Interval>& all = analysis.health.possible_freezes;
  for (App& app : analysis.apps) {
    if (app.system && !is_named) continue;
    const std::vector<Interval> freezes = freezes_of_game(view, app, analysis.window);
    if (freezes.empty()) continue;
    all.insert(all.end(), freezes.begin(), freezes.end());
    app.notes.insert(app.notes.begin(),
                     say("POSSIBLE FREEZE: these numbers leave out seconds in which the app drew nothing."));
  }
  if (all.empty()) return;
  all = IntervalSet::union_of(std::move(all)).into_parts();
  const Interval longest = std::ranges::max(all, {}, &Interval::length);
  const Nanos origin = view.trace.span.start;
  analysis.health.problems.push_back(
      {std::string(kPossibleFreeze),
       say("The game may have been frozen: it drew nothing from {:.1f} s to {:.1f} s, and nothing shows that "
           "it was paused, lost its surface or ended. So its numbers pass no gate. If nothing was due then, "
           "cut it off with --from or --to, or record the categories am and wm, which show a pause.",
           to_seconds(longest.start - origin), to_seconds(longest.end - origin))});
}

}  // namespace frameowl
