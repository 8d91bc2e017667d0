#include "analysis/recording/range_summary.h"

#include <algorithm>
#include <array>

#include "analysis/recording/fps_series.h"
#include "analysis/recording/series_summary.h"
#include "base/parallel.h"

namespace frameowl {
namespace {

using namespace recorded;

// Unlike measure_pacing, this judges the range's first frames by those before it.
void count_janks(const Recording& recording, std::span<const Present> frames, Pacing& pacing) {
  std::array<double, 4> by_class = {};
  double jank_ms = 0;
  for (const Present& frame : frames) {
    const std::optional<JankClass> found = jank_of(recording, frame);
    if (found) ++by_class[static_cast<std::size_t>(*found)];
    if (found >= JankClass::kJank) jank_ms += to_ms(*frame.frame_time);
  }
  const auto [smooth, small, jank, big] = by_class;
  if (smooth + small + jank + big == 0) return;
  pacing.small_jank = small + jank + big;
  pacing.jank = jank + big;
  pacing.big_jank = big;
  pacing.stutter_percent = 100 * jank_ms / to_ms(pacing.drawing_time);
}

// Whether frames would have been seen; if not, why.
Measured watched(const Recording& recording, Interval range) {
  const Series* const fps = find_series(recording, {"frame.fps", "frame.jank", "frame.time"});
  return fps != nullptr ? summarize_series(recording, *fps, range).max : Measured::missing("not-recorded");
}

FrameSummary summarize_presents(const Recording& recording, Interval range) {
  const std::span<const Present> frames = frames_in(recording, range);
  if (frames.empty()) {
    if (const Measured seen = watched(recording, range); !seen) return unmeasured_frames(seen.reason());
  }
  FrameSummary summary = unmeasured_frames("no-deadline");
  const auto count = [&](Verdict verdict) {
    return static_cast<double>(
        std::ranges::count(frames, verdict, [](const Present& one) { return verdict_of(one); }));
  };
  summary.frames = static_cast<double>(frames.size());
  summary.unjudged = count(Verdict::kUnknown);
  if (*summary.unjudged < *summary.frames) summary.late = count(Verdict::kLate);
  summary.dropped = summary.stuffed = Measured::missing("no-frame-timeline");
  summary.slow = summary.frozen = Measured::missing("no-frame-work");
  summary.timed_by_present = true;
  summary.pacing = measure_pacing(frame_segments(recording, range));
  count_janks(recording, frames, summary.pacing);
  const Series* const refresh = find_series(recording, {"device.display.refresh_rate"});
  summary.refresh_hz = refresh != nullptr ? summarize_series(recording, *refresh, range).median
                                          : Measured::missing("not-recorded");
  return summary;
}

std::vector<NamedValue> frame_values_of(const Recording& recording, const RangeSummary& range) {
  std::vector<NamedValue> values = describe_fps_series(recording, range.span);
  for (NamedValue& named : values) {
    if (!range.frames.frames) named.value = range.frames.frames;
  }
  return values;
}

// A mean of each second's P95 is not a P95, and a running median tells of the time before the range too.
void take_frame_metrics_from_frames(RangeSummary& range) {
  const Pacing& pacing = range.frames.pacing;
  const Distribution& times = pacing.frame_time_ms;
  if (!pacing.fps) return;
  std::vector<NamedValue> exact = {{"time", 1000 / *pacing.fps},
                                   {"time_p50", times.median()},
                                   {"time_p90", times.percentile(90)},
                                   {"time_p95", times.percentile(95)},
                                   {"time_p99", times.percentile(99)},
                                   {"time_max", times.max()},
                                   {"time_stddev", times.standard_deviation()},
                                   {"fps_low_1pct", pacing.fps_low_1pct},
                                   {"pacing_jitter", pacing.jitter_ms},
                                   {"small_jank", pacing.small_jank},
                                   {"jank", pacing.jank},
                                   {"big_jank", pacing.big_jank},
                                   {"stutter", pacing.stutter_percent}};
  exact.insert(exact.end(), range.frame_values.begin(), range.frame_values.end());
  for (SeriesSummary& series : range.series) {
    constexpr std::string_view kGroup = "frame.";
    const std::string_view name = without_platform(series.key.metric);
    if (!name.starts_with(kGroup)) continue;
    const auto found = std::ranges::find(exact, name.substr(kGroup.size()), &NamedValue::name);
    if (found != exact.end()) series.value = found->value;
  }
}

}  // namespace

std::vector<Segment> frame_segments(const Recording& recording, Interval range) {
  std::vector<Segment> segments;
  bool follows = false;
  for (const Present& frame : frames_in(recording, range)) {
    if (has_frame_time(frame))
      (follows ? segments.back() : segments.emplace_back()).push_back(*frame.frame_time);
    follows = has_frame_time(frame);
  }
  return segments;
}

RangeSummary summarize_range(const Recording& recording, Interval range, unsigned threads) {
  range = range.clipped_to({-kMaxTime, kMaxTime});
  RangeSummary summary = {range, count_ticks(recording, range)};
  summary.series.resize(recording.series.size());
  parallel_for(1 + recording.series.size(), threads, [&](std::size_t job) {
    if (job == 0) {
      summary.frames = summarize_presents(recording, range);
    } else {
      summary.series[job - 1] = summarize_series(recording, recording.series[job - 1], range);
    }
  });
  std::erase_if(summary.series, [](const SeriesSummary& series) { return series.ticks == 0; });
  summary.frame_values = frame_values_of(recording, summary);
  take_frame_metrics_from_frames(summary);
  return summary;
}

}  // namespace frameowl
