#include "analysis/recording/columns.h"
#include "analysis/recording/range_summary.h"
#include "analysis/recording/stillness.h"
#include "catalog/metrics.h"
#include "catalog/reasons.h"
#include "gate/compare/run_values.h"

namespace frameowl::compare {
namespace {

// Unlike coverage(), it leaves out the warm-up, which every run has.
double coverage_when_due(const SeriesSummary& series) {
  std::size_t due = series.ticks + series.between_readings;
  for (const auto& [reason, ticks] : series.missing) due -= reason == metrics::reason::kWarmup ? ticks : 0;
  return due == 0 ? 0
                  : static_cast<double>(series.measured + series.between_readings) / static_cast<double>(due);
}

std::optional<Noise> noise_of(const Run& recording, const Series& series, Interval window) {
  const metrics::Metric* const metric = metrics::find_metric(series.key.metric);
  if (metric == nullptr || metric->summary == "last") return std::nullopt;
  std::vector<double> values;
  const auto [from, to] = places_in(recording, series, window);
  for (std::size_t place = from; place < to; ++place) {
    if (series.reasons[place] == 0) values.push_back(series.values[place]);
  }
  if (values.size() < BlockBootstrap::kFewestValues) return std::nullopt;
  const Noise of_mean = BlockBootstrap(values.size(), to_seconds(window.length())).of_mean(values);
  return of_mean.scaled(metric->summary == "sum" ? static_cast<double>(values.size()) : 1);
}

// The registry's frame metrics are made from all frames, as the app's own numbers are, and not from ticks.
constexpr std::pair<std::string_view, std::string_view> kTwins[] = {
    {"frame.time_p50", "frame_time_p50_ms"},
    {"frame.time_p90", "frame_time_p90_ms"},
    {"frame.time_p95", "frame_time_p95_ms"},
    {"frame.time_p99", "frame_time_p99_ms"},
    {"frame.time_max", "frame_time_max_ms"},
    {"frame.time_stddev", "frame_time_stddev_ms"},
    {"frame.fps_low_1pct", "fps_low_1pct"},
    {"frame.pacing_jitter", "pacing_jitter_ms"},
    {"frame.small_jank", "small_jank"},
    {"frame.jank", "jank"},
    {"frame.big_jank", "big_jank"},
    {"frame.stutter", "stutter_percent"},
    {"frame.fps_median", "fps_median"},
    {"frame.fps_stability", "fps_stability"},
    {"frame.fps_variability", "fps_variability"},
    {"frame.fps_variance", "fps_variance"},
    {"frame.fps_drop", "fps_drop"},
};

// The others count the frames of each second, and so see a second without any.
bool comes_from_frame_times(std::string_view name) {
  return name.starts_with("frame.fps_low") || (name.starts_with("frame.") && !name.starts_with("frame.fps"));
}

// Those of the app's own numbers, and the registry's.
void doubt_frame_times(const App& app, Trial& run) {
  for (auto& [id, value] : run.values) {
    value.may_hide_freeze = id.find('.') != std::string::npos
                                ? comes_from_frame_times(without_platform(id))
                                : std::ranges::count(app.more_values, id, &NamedValue::name) == 0;
  }
}

void add_notes(const Health& health, Trial& run) {
  std::ranges::copy_if(health.problems, std::back_inserter(run.notes), [&](const Problem& problem) {
    // The rest is told of the whole run, which holds this part.
    return problem.kind == kPossibleFreeze ||
           (!run.is_part && (problem.kind == kStillScreen || problem.kind == "background"));
  });
}

void add_series(const Run& recording, const Series& series, const SeriesSummary& summary, Interval window,
                Trial& run) {
  const std::string id = series.key.text();
  const std::string_view name = without_platform(id);
  const double coverage = coverage_when_due(summary);
  const auto* const twin =
      std::ranges::find(kTwins, name, &std::pair<std::string_view, std::string_view>::first);
  run.values[id] = {
      summary.value,
      twin != std::end(kTwins) ? run.value_of(twin->second).noise : noise_of(recording, series, window),
      coverage};
  if (!series.key.instance.empty()) return;
  run.values[id + std::string(kMaxSuffix)] = {summary.max, std::nullopt, coverage};
  run.values[id + std::string(kMinSuffix)] = {summary.min, std::nullopt, coverage};
  if (name == "device.battery.temperature" && summary.first) run.celsius = *summary.first;
}

void add_frames(const Run& recording, const App& app, Interval window, Trial& run) {
  const std::span<const Present> frames = frames_in(recording, window);
  std::vector<Event> late;
  for (std::size_t index = 0; index < frames.size(); ++index) {
    if (frames[index].slack.value_or(0) < 0)
      late.push_back({static_cast<double>(index) / static_cast<double>(frames.size())});
  }
  add_frame_values(app, frame_segments(recording, window), late, run);
}

}  // namespace

void add_recorded_values(const Run& recording, const Analysis& analysis, Trial& run) {
  const RangeSummary& range = analysis.recording->whole;
  add_frames(recording, analysis.apps.front(), analysis.window, run);
  // Frames that were watched for only a part of the run say no more of it than a gauge would.
  if (const SeriesSummary* fps = range.find(recording.capture.live->plan.platform + ".frame.fps")) {
    for (auto& [id, value] : run.values) value.coverage = coverage_when_due(*fps);
    for (const char* id : {"battery_drain_percent_per_hour", "energy_mwh", "memory_growth_mib_per_minute"})
      run.values[id].coverage = 1;
  }
  // Both lists are in the recording's order, but the range's lacks the series that did not exist in it.
  auto summary = range.series.begin();
  for (const Series& series : recording.series) {
    if (summary != range.series.end() && summary->key == series.key)
      add_series(recording, series, *summary++, analysis.window, run);
  }
  add_notes(analysis.health, run);
  if (std::ranges::count(run.notes, kPossibleFreeze, &Problem::kind) > 0)
    doubt_frame_times(analysis.apps.front(), run);
  const Measured& throttling = analysis.recording->aging.throttling_began_s;
  if (throttling || throttling.reason() == "not-throttled")
    run.conditions["throttling"] = throttling ? "yes" : "no";
}

}  // namespace frameowl::compare
