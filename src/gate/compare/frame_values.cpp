#include <fmt/core.h>

#include <array>

#include "analysis/recording/columns.h"
#include "analysis/recording/range_summary.h"
#include "gate/compare/values.h"

namespace frameowl::compare {
namespace {

// With fewer, no block is as long as a burst.
constexpr std::size_t kFewestFrames = 30;
constexpr double kSecondsPer10Minutes = 600;

void set_noise(Trial& trial, const std::string& id, const std::optional<Noise>& noise) {
  const auto found = trial.values.find(id);
  if (found != trial.values.end() && found->second.value) found->second.noise = noise;
}

void add_percentile_noise(std::string_view name, std::span<const double> series, double seconds,
                          Trial& trial) {
  if (series.size() < kFewestFrames) return;
  const BlockBootstrap blocks(series.size(), seconds);
  const Distribution sorted({series.begin(), series.end()});
  for (const int percent : {50, 90, 95, 99})
    set_noise(trial, fmt::format("{}_p{}_ms", name, percent), blocks.of_percentile(series, sorted, percent));
}

void add_frame_time_noise(std::span<const Segment> segments, const Pacing& pacing, Trial& trial) {
  std::vector<double> times;
  std::vector<double> changes;
  for (const Segment& segment : segments) {
    for (std::size_t index = 0; index < segment.size(); ++index) {
      const double ms = to_ms(segment[index]);
      if (index > 0) changes.push_back(std::abs(ms - times.back()));
      times.push_back(ms);
      trial.frames.add(ms);
    }
  }
  if (!times.empty()) trial.frames.of = "frame_time";
  if (times.size() < kFewestFrames || !pacing.fps) return;
  const double seconds = to_seconds(pacing.drawing_time);
  const BlockBootstrap blocks(times.size(), seconds);
  set_noise(trial, "fps", blocks.of_mean(times).scaled(*pacing.fps * *pacing.fps / 1000));
  set_noise(trial, "frame_time_stddev_ms", blocks.of_deviation(times));
  add_percentile_noise("frame_time", times, seconds, trial);
  if (changes.size() >= kFewestFrames)
    set_noise(trial, "pacing_jitter_ms", BlockBootstrap(changes.size(), seconds).of_mean(changes));
}

// Frames are classed in their own order: the seams between blocks would invent janks.
void add_jank_noise(std::span<const Segment> segments, const Pacing& pacing, Trial& trial) {
  constexpr std::array<const char*, 3> kNames = {"small_jank", "jank", "big_jank"};
  std::array<std::vector<Event>, 3> janks;
  std::vector<Event> stutter;
  const double seconds = to_seconds(pacing.drawing_time);
  double elapsed = 0;
  for (const Segment& times : segments) {
    for (std::size_t at = 0; at < times.size() && seconds > 0; elapsed += to_seconds(times[at++])) {
      if (at < 3) continue;
      const JankClass found = classify_jank(times[at], times[at - 1] + times[at - 2] + times[at - 3]);
      for (std::size_t kind = 0; kind < static_cast<std::size_t>(found); ++kind)
        janks[kind].push_back({elapsed / seconds});
      if (found >= JankClass::kJank)
        stutter.push_back({elapsed / seconds, 100 * to_seconds(times[at]) / seconds});
    }
  }
  for (std::size_t kind = 0; kind < kNames.size(); ++kind) {
    if (!trial.value_of(kNames[kind]).value) continue;
    const Noise noise = noise_of_count(janks[kind], seconds);
    set_noise(trial, kNames[kind], noise);
    set_noise(trial, fmt::format("{}_per_10min", kNames[kind]), noise.scaled(kSecondsPer10Minutes / seconds));
  }
  constexpr double kShortestJankSeconds = 1.0 / 12;
  if (seconds > 0)
    set_noise(trial, "stutter_percent",
              noise_of_events(stutter, seconds, 100 * kShortestJankSeconds / seconds));
}

void add_late_noise(const FrameSummary& summary, std::span<const Event> late, Trial& trial) {
  if (!trial.value_of("late_percent").value) return;
  // Totals do not tell how the late frames were spread.
  if (!summary.slow && !summary.pacing.fps) return;
  const double judged = *summary.frames - *summary.unjudged;
  const Noise noise = noise_of_count(late, to_seconds(summary.pacing.drawing_time));
  for (const char* count : {"late", "dropped", "slow"}) set_noise(trial, count, noise);
  set_noise(trial, "frozen", noise_of_count({}, 0));
  if (judged > 0) set_noise(trial, "late_percent", noise.scaled(100 / judged));
}

void add_work_noise(const App& app, Trial& trial) {
  std::vector<double> overruns;
  std::vector<double> work;
  for (const Frame& frame : app.frames) {
    if (frame.deadline) overruns.push_back(to_ms(frame.span.end - *frame.deadline));
    if (frame.verdict == Verdict::kOnTime) work.push_back(to_ms(frame.span.length()));
  }
  const double seconds = to_seconds(app.summary.pacing.drawing_time);
  add_percentile_noise("overrun", overruns, seconds, trial);
  if (work.size() < BlockBootstrap::kFewestValues) return;
  set_noise(trial, "typical_frame_ms",
            BlockBootstrap(work.size(), seconds).of_percentile(work, Distribution(work), 50));
}

// The first of the run: a later start is of another kind.
void add_startup(const App& app, Trial& trial) {
  const Measured none = Measured::missing("no-start-up");
  trial.values["first_frame_ms"] = {app.startups.empty() ? none : app.startups.front().first_frame_ms};
  trial.values["fully_drawn_ms"] = {app.startups.empty() ? none : app.startups.front().fully_drawn_ms};
  if (app.startups.empty()) return;
  trial.conditions["start-up"] = name_of(app.startups.front().kind);
  for (const StartupPhase& phase : app.startups.front().phases)
    trial.values[fmt::format("startup.{}.ms", phase.name)] = {to_ms(phase.span.length())};
}

struct FrameSeries {
  std::vector<Segment> segments;
  // An event for each late or dropped frame.
  std::vector<Event> late;
};

// In the order of their starts, and split where one has no frame time.
FrameSeries series_of(const std::vector<Frame>& frames) {
  FrameSeries series = {std::vector<Segment>(1)};
  for (std::size_t index = 0; index < frames.size(); ++index) {
    const Frame& frame = frames[index];
    if (frame.missed())
      series.late.push_back({static_cast<double>(index) / static_cast<double>(frames.size())});
    if (frame.frame_time) {
      series.segments.back().push_back(*frame.frame_time);
    } else if (frame.verdict != Verdict::kDropped && !series.segments.back().empty()) {
      series.segments.emplace_back();
    }
  }
  return series;
}

// For an analysis that left the frames in their surface, to save memory.
FrameSeries series_of(const Run& run, Interval window) {
  const std::span<const Present> frames = frames_in(run, window);
  FrameSeries series = {frame_segments(run, window)};
  for (std::size_t index = 0; index < frames.size(); ++index) {
    if (frames[index].slack.value_or(0) < 0)
      series.late.push_back({static_cast<double>(index) / static_cast<double>(frames.size())});
  }
  return series;
}

}  // namespace

void add_frame_values(const Run& run, const Analysis& analysis, Trial& trial) {
  const App& app = analysis.apps.front();
  const FrameSeries series = app.frames.empty() ? series_of(run, analysis.window) : series_of(app.frames);
  for (const NamedValue& named : named_values(app)) trial.values[named.name] = {named.value};
  add_frame_time_noise(series.segments, app.summary.pacing, trial);
  add_jank_noise(series.segments, app.summary.pacing, trial);
  add_late_noise(app.summary, series.late, trial);
  add_work_noise(app, trial);
  add_startup(app, trial);
  // A test that drew nothing has no late frames either, and must not pass for that.
  if (!app.summary.frames || *app.summary.frames > 0) return;
  for (const char* count : {"late", "dropped", "stuffed", "slow", "frozen", "janky_frames"})
    trial.values[count] = {Measured::missing("no-frames")};
}

}  // namespace frameowl::compare
