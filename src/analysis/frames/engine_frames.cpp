#include <algorithm>
#include <cstdlib>

#include "analysis/frames/busy_periods.h"
#include "analysis/frames/frame_sources.h"

namespace frameowl {
namespace {

// Phones animate at 60 to 144 Hz.
constexpr Nanos kSlowestAnimation = kSecond / 60;
constexpr Nanos kFastestAnimation = kSecond / 144;
constexpr Nanos kBetweenEngineSteps = kMillisecond;

// The steps of one frame. A build may give nothing to draw, and a picture may be drawn again.
struct Steps {
  std::optional<Work> build;
  std::optional<Work> raster;

  Nanos start() const { return (build ? build : raster)->span.start; }
};

std::vector<Work> work_of(const TraceView& view, ProcessId process, std::vector<SliceId> Landmarks::* marks) {
  std::vector<Work> all;
  for (const ThreadId thread : view.trace.processes[process].threads) {
    for (const SliceId id : view.landmarks(thread).*marks)
      all.push_back({thread, view.trace.threads[thread].slices[id].interval()});
  }
  std::ranges::stable_sort(all, {}, [](const Work& work) { return work.span.start; });
  return all;
}

// The picture may be handed over right after the slice that drew it.
void add_swap(const TraceView& view, Work& raster, Nanos next_start) {
  const Thread& thread = view.trace.threads[raster.thread];
  const SliceId after = thread.first_slice_from(raster.span.end);
  if (after == thread.slices.size()) return;
  const Slice& slice = thread.slices[after];
  const SliceRole role = view.names[slice].role;
  if ((role == SliceRole::kSwap || role == SliceRole::kQueueBuffer) &&
      slice.start - raster.span.end < kBetweenEngineSteps && slice.end <= next_start)
    raster.span.end = slice.end;
}

// Slices in a system trace have no frame numbers. A rasterizer that was idle starts on a frame as its build
// ends, and one that was behind takes the older of the two that can wait for it.
std::size_t build_for(std::span<const Work> waiting, const Work& raster, bool was_behind) {
  if (was_behind && waiting.front().span.end <= raster.span.start) return 0;
  const auto distance = [&](const Work& build) { return std::abs(build.span.end - raster.span.start); };
  return std::ranges::min_element(waiting, {}, distance) - waiting.begin();
}

// A warm-up frame is built outside the slice, and the rasterizer waits for that.
void add_unmarked_build(const TraceView& view, Work& build, Nanos raster_start) {
  const Interval between = {build.span.end, raster_start};
  if (between.length() > kSlowestAnimation && busy_time(view, build.thread, between) > between.length() / 2)
    build.span.end = raster_start;
}

std::vector<Steps> pair_steps(const TraceView& view, ProcessId process) {
  const std::vector<Work> builds = work_of(view, process, &Landmarks::builds);
  std::vector<Work> rasters = work_of(view, process, &Landmarks::rasters);
  std::vector<Steps> all;
  std::size_t next = 0;
  std::size_t started = 0;
  for (std::size_t at = 0; at < rasters.size(); ++at) {
    Work& raster = rasters[at];
    add_swap(view, raster, at + 1 < rasters.size() ? rasters[at + 1].span.start : kMaxTime);
    // A build that goes on long after a picture was drawn has not yet given its own.
    while (started < builds.size() && builds[started].span.start <= raster.span.start &&
           builds[started].span.end <= raster.span.end + kBetweenEngineSteps)
      ++started;
    if (next == started) {
      all.push_back({std::nullopt, raster});
      continue;
    }
    const bool was_behind = at > 0 && raster.span.start - rasters[at - 1].span.end < kBetweenEngineSteps;
    const std::size_t chosen =
        next + build_for(std::span(builds).subspan(next, started - next), raster, was_behind);
    for (; next < chosen; ++next) all.push_back({builds[next], std::nullopt});
    all.push_back({builds[next++], raster});
    if (!was_behind && next == started) add_unmarked_build(view, *all.back().build, raster.span.start);
  }
  for (; next < builds.size(); ++next) all.push_back({builds[next], std::nullopt});
  std::ranges::stable_sort(all, {}, &Steps::start);
  return all;
}

// Sets when it was due: at its start, unless other work had kept an animation from it.
void place_after(const TraceView& view, const Frame& before, Nanos beat, Frame& frame) {
  Nanos wanted = frame.span.start;
  Nanos busy_until = before.span.end;
  if (frame.ui && before.ui) {
    // The two steps overlap, so the rasterizer holds up the next build only once it is behind.
    busy_until = std::max(before.ui->span.end, before.span.end - beat / 2);
    if (wanted - before.ui->span.end > beat)
      wanted = busy_since(view, frame.ui->thread, {before.ui->span.end, wanted});
  }
  frame.follows_rest = is_rest({wanted - busy_until, beat});
  if (!frame.follows_rest && frame.span.start - wanted > beat) frame.due = wanted;
}

// Each step has one interval, as Flutter's own tools judge it. Waiting for a buffer is only keeping pace.
Nanos longest_step(const TraceView& view, const Frame& frame, Nanos beat) {
  const Nanos build = frame.ui ? frame.ui->span.end - *frame.due : 0;
  if (!frame.render) return build;
  const Nanos wait = std::min(beat, time_in_role(view, *frame.render, SliceRole::kDequeueBuffer));
  return std::max(build, frame.render->span.length() - wait);
}

void judge_steps(const TraceView& view, Frame& frame) {
  const Pace& pace = frame.pace;
  const Nanos budget = pace ? std::max(pace.interval, pace.period) : kSlowestAnimation;
  const Nanos taken = longest_step(view, frame, budget);
  const bool is_certain = pace || taken > kSlowestAnimation || taken <= kFastestAnimation;
  if (!is_certain || view.has_hole({*frame.due, frame.span.end})) return frame.due.reset();
  frame.deadline = frame.span.end - taken + budget;
  frame.verdict = taken > budget ? Verdict::kLate : Verdict::kOnTime;
  frame.blame = taken > budget ? Blame::kApp : Blame::kNobody;
}

}  // namespace

std::vector<Frame> engine_frames(const TraceView& view, ProcessId process) {
  std::vector<Frame> frames;
  if (!view.names.has(SliceRole::kBuild) && !view.names.has(SliceRole::kRaster)) return frames;
  const std::vector<Steps> all = pair_steps(view, process);
  std::vector<Nanos> starts;
  for (const Steps& steps : all) {
    if (steps.build) starts.push_back(steps.start());
  }
  const Vsync callbacks = Vsync::from_events(std::move(starts));
  const bool has_rasters =
      std::ranges::any_of(all, [](const Steps& steps) { return steps.raster.has_value(); });
  for (const Steps& steps : all) {
    Frame frame = {process, 0, std::nullopt, FrameSource::kEngine};
    frame.ui = steps.build;
    frame.render = steps.raster;
    frame.span = {steps.start(), std::max(steps.build ? steps.build->span.end : 0,
                                          steps.raster ? steps.raster->span.end : 0)};
    frame.due = frame.span.start;
    frame.has_picture = steps.raster || !has_rasters;
    // Callbacks that are further apart are those of an app that is slow all the time.
    const std::optional<Nanos> between_callbacks = callbacks.period_at(frame.span.start);
    const Nanos period =
        view.vsync.period_at(frame.span.start)
            .value_or(between_callbacks ? std::min(*between_callbacks, kSlowestAnimation) : 0);
    frame.pace = pace_of({}, period, {.target_fps = view.target_fps, .follows_display = true});
    if (!frames.empty())
      place_after(view, frames.back(), frame.pace.period > 0 ? frame.pace.period : kSlowestAnimation, frame);
    judge_steps(view, frame);
    if (!frame.has_picture && !frame.missed()) continue;
    if (frame.ui) frame.ui_states = view.state_times(*frame.ui);
    if (frame.render) frame.render_time = frame.render->span.length();
    frames.push_back(frame);
  }
  return frames;
}

}  // namespace frameowl
