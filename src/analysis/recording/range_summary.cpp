#include "analysis/recording/range_summary.h"

#include <algorithm>

#include "analysis/bound/bound_of.h"
#include "analysis/frames/presented_frames.h"
#include "analysis/recording/series_summary.h"
#include "base/formulas/frame_metrics.h"
#include "base/parallel.h"

namespace frameowl {
namespace {

FrameSummary summarize_watched_frames(const Run& run, Interval range, std::optional<double> target_fps) {
  if (frames_in(run, range).empty()) {
    const Series* const fps = find_series(run, {"frame.fps", "frame.jank", "frame.time"});
    const Measured seen =
        fps != nullptr ? summarize_series(run, *fps, range).max : Measured::missing("not-recorded");
    if (!seen) return unmeasured_frames(seen.reason());
  }
  const Surface none;
  FrameSummary summary =
      summarize_presents(run, run.surfaces.empty() ? none : run.surfaces[0], range, target_fps);
  if (summary.pacing.fps) summary.bound = live_bound(run, range, summary.pace);
  const Series* const refresh = find_series(run, {"device.display.refresh_rate"});
  summary.refresh_hz =
      refresh != nullptr ? summarize_series(run, *refresh, range).median : Measured::missing("not-recorded");
  return summary;
}

FrameMetrics describe_fps_series(const Run& run, Interval range) {
  FpsSeries seconds;
  if (const Series* const fps = find_series(run, {"frame.fps"})) {
    const auto [from, to] = places_in(run, *fps, range);
    for (std::size_t place = from; place < to; ++place)
      seconds.add(fps->reasons[place] == 0 ? std::optional(fps->values[place]) : std::nullopt);
  }
  return seconds.metrics();
}

// A mean of each second's P95 is not a P95, and a running median tells of the time before the range too.
void take_frame_metrics_from_frames(const Run& run, RangeSummary& range) {
  const Measured& frames = range.frames.frames;
  FrameMetrics exact = describe_fps_series(run, range.span);
  for (const char* const name :
       {"fps_median", "fps_stability", "fps_variability", "fps_variance", "fps_drop"})
    range.frame_values.push_back({name, frames ? exact[name] : frames});
  if (!frames) return;
  exact.merge(frame_metrics(static_cast<std::size_t>(*frames), range.frames.pacing));
  for (SeriesSummary& series : range.series) {
    constexpr std::string_view kGroup = "frame.";
    const std::string_view name = without_platform(series.key.metric);
    if (!name.starts_with(kGroup)) continue;
    if (const auto found = exact.find(name.substr(kGroup.size())); found != exact.end())
      series.value = found->second;
  }
}

}  // namespace

std::vector<Segment> frame_segments(const Run& run, Interval range) {
  std::vector<Segment> segments;
  bool follows = false;
  for (const Present& frame : frames_in(run, range)) {
    if (has_frame_time(frame))
      (follows ? segments.back() : segments.emplace_back()).push_back(*frame.frame_time);
    follows = has_frame_time(frame);
  }
  return segments;
}

RangeSummary summarize_range(const Run& run, Interval range, unsigned threads,
                             std::optional<double> target_fps) {
  range = range.clipped_to({-kMaxTime, kMaxTime});
  RangeSummary summary = {range, count_ticks(run, range)};
  summary.series.resize(run.series.size());
  parallel_for(1 + run.series.size(), threads, [&](std::size_t job) {
    if (job == 0) {
      summary.frames = summarize_watched_frames(run, range, target_fps);
    } else {
      summary.series[job - 1] = summarize_series(run, run.series[job - 1], range);
    }
  });
  std::erase_if(summary.series, [](const SeriesSummary& series) { return series.ticks == 0; });
  take_frame_metrics_from_frames(run, summary);
  return summary;
}

}  // namespace frameowl
