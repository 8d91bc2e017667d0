#include "analysis/frames/frame_times.h"

#include <algorithm>
#include <cstdlib>
#include <map>
#include <set>
#include <tuple>
#include <utility>

#include "analysis/frames/busy_periods.h"

namespace frameowl {
namespace {

// Content below 10 FPS, such as a blinking cursor, is single frames with pauses.
constexpr Nanos kSlowestPace = 100 * kMillisecond;

// Whether a whole vsync went by after `busy_until` without the app wanting a frame.
bool follows_pause(const TraceView& view, const Frame& frame, Nanos busy_until) {
  if (frame.source == FrameSource::kSwap || frame.source == FrameSource::kEngine) return frame.follows_rest;
  const Nanos budget = frame.deadline ? *frame.deadline - *frame.due : kSlowestPace;
  const Nanos period = view.vsync.period_at(frame.span.start).value_or(budget);
  if (!is_rest({std::min(frame.due.value_or(kMaxTime), frame.span.start) - busy_until, period})) return false;
  // A frame that starts the moment other work ends had been kept waiting by it.
  return !frame.ui ||
         is_rest(
             {busy_since(view, frame.ui->thread, {busy_until, frame.ui->span.start}) - busy_until, period});
}

std::vector<FrameStep> steps_of(const TraceView& view, const std::vector<Frame*>& series) {
  std::vector<FrameStep> steps;
  std::optional<Nanos> last_shown;
  // A swap frame starts with the swap before it.
  if (series[0]->source == FrameSource::kSwap && series[0]->due && !series[0]->follows_rest)
    last_shown = series[0]->span.start;
  Nanos busy_until = last_shown.value_or(0);
  bool paused = false;
  for (Frame* frame : series) {
    paused |= last_shown && follows_pause(view, *frame, busy_until);
    busy_until = std::max(busy_until, frame->span.end);
    if (frame->verdict == Verdict::kDropped || !frame->has_picture) continue;
    const std::optional<Nanos> shown =
        frame->source == FrameSource::kTimeline ? frame->present : frame->span.end;
    if (shown && last_shown && *shown <= *last_shown) continue;
    if (shown && last_shown) {
      const Interval between = {*last_shown, *shown};
      const bool is_seen = frame->source == FrameSource::kTimeline
                               ? view.trace.saw(Source::kFrameTimeline, between.clipped_to(view.trace.span))
                               : !view.has_hole(between);
      if (is_seen) steps.push_back({frame, between, paused});
    }
    last_shown = shown;
    paused = false;
  }
  return steps;
}

// An app that chooses 30 FPS also lets vsyncs go by, but at a steady pace: 24 FPS repeats every other step.
bool keeps_pace(const std::vector<FrameStep>& steps, std::size_t index) {
  const Nanos length = steps[index].shown.length();
  if (length > kSlowestPace) return false;
  int alike = 0;
  for (std::size_t other = index - std::min<std::size_t>(index, 2); other < std::min(steps.size(), index + 3);
       ++other) {
    alike += other != index && std::abs(steps[other].shown.length() - length) <= length / 5 ? 1 : 0;
  }
  return alike >= 2;
}

}  // namespace

std::vector<Segment> time_steps(std::span<const std::vector<FrameStep>> layers) {
  std::vector<Segment> segments;
  // Layers that change together would count one jank several times.
  std::set<std::pair<Nanos, Nanos>> counted;
  for (const std::vector<FrameStep>& steps : layers) {
    Nanos segment_end = -1;
    for (std::size_t i = 0; i < steps.size(); ++i) {
      const Interval shown = steps[i].shown;
      if (steps[i].after_pause && !keeps_pace(steps, i)) continue;
      steps[i].frame->frame_time = shown.length();
      if (!counted.emplace(shown.start, shown.end).second) continue;
      if (std::exchange(segment_end, shown.end) != shown.start) segments.emplace_back();
      segments.back().push_back(shown.length());
    }
  }
  return segments;
}

std::vector<Segment> measure_frame_times(const TraceView& view, std::span<Frame> frames) {
  std::map<std::tuple<ProcessId, std::string_view, FrameSource, std::uint32_t>, std::vector<Frame*>>
      all_series;
  for (Frame& frame : frames) {
    // A surface of swaps may change its layer, and Views have no layer without FrameTimeline.
    const StringId layer = frame.source == FrameSource::kSwap ? 0 : frame.layer;
    const ThreadId drawer = frame.source == FrameSource::kChoreographer ? frame.ui->thread : frame.surface;
    all_series[{frame.process, view.trace.strings[layer], frame.source, drawer}].push_back(&frame);
  }
  std::vector<std::vector<FrameStep>> layers;
  layers.reserve(all_series.size());
  for (const auto& [key, series] : all_series) layers.push_back(steps_of(view, series));
  return time_steps(layers);
}

}  // namespace frameowl
