#include <fmt/core.h>

#include <array>

#include "gate/compare/run_values.h"

namespace frameowl::compare {
namespace {

// With fewer, no block is as long as a burst.
constexpr std::size_t kFewestFrames = 30;
constexpr double kSecondsPer10Minutes = 600;

void set_noise(Trial& run, const std::string& id, const std::optional<Noise>& noise) {
  const auto found = run.values.find(id);
  if (found != run.values.end() && found->second.value) found->second.noise = noise;
}

void add_percentile_noise(std::string_view name, std::span<const double> series, double seconds, Trial& run) {
  if (series.size() < kFewestFrames) return;
  const BlockBootstrap blocks(series.size(), seconds);
  const Distribution sorted({series.begin(), series.end()});
  for (const int percent : {50, 90, 95, 99})
    set_noise(run, fmt::format("{}_p{}_ms", name, percent), blocks.of_percentile(series, sorted, percent));
}

void add_frame_time_noise(std::span<const Segment> segments, const Pacing& pacing, Trial& run) {
  std::vector<double> times;
  std::vector<double> changes;
  for (const Segment& segment : segments) {
    for (std::size_t index = 0; index < segment.size(); ++index) {
      const double ms = to_ms(segment[index]);
      if (index > 0) changes.push_back(std::abs(ms - times.back()));
      times.push_back(ms);
      run.frames.add(ms);
    }
  }
  if (!times.empty()) run.frames.of = "frame_time";
  if (times.size() < kFewestFrames || !pacing.fps) return;
  const double seconds = to_seconds(pacing.drawing_time);
  const BlockBootstrap blocks(times.size(), seconds);
  if (pacing.fps) set_noise(run, "fps", blocks.of_mean(times).scaled(*pacing.fps * *pacing.fps / 1000));
  set_noise(run, "frame_time_stddev_ms", blocks.of_deviation(times));
  add_percentile_noise("frame_time", times, seconds, run);
  if (changes.size() >= kFewestFrames)
    set_noise(run, "pacing_jitter_ms", BlockBootstrap(changes.size(), seconds).of_mean(changes));
}

// Frames are classed in their own order: the seams between blocks would invent janks.
void add_jank_noise(std::span<const Segment> segments, const Pacing& pacing, Trial& run) {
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
    if (!run.value_of(kNames[kind]).value) continue;
    const Noise noise = noise_of_count(janks[kind], seconds);
    set_noise(run, kNames[kind], noise);
    set_noise(run, fmt::format("{}_per_10min", kNames[kind]), noise.scaled(kSecondsPer10Minutes / seconds));
  }
  constexpr double kShortestJankSeconds = 1.0 / 12;
  if (seconds > 0)
    set_noise(run, "stutter_percent",
              noise_of_events(stutter, seconds, 100 * kShortestJankSeconds / seconds));
}

void add_late_noise(const FrameSummary& summary, std::span<const Event> late, Trial& run) {
  if (!run.value_of("late_percent").value) return;
  // Totals do not tell how the late frames were spread.
  if (!summary.slow && !summary.pacing.fps) return;
  const double judged = *summary.frames - *summary.unjudged;
  const Noise noise = noise_of_count(late, to_seconds(summary.pacing.drawing_time));
  for (const char* count : {"late", "dropped", "slow"}) set_noise(run, count, noise);
  set_noise(run, "frozen", noise_of_count({}, 0));
  if (judged >= kFewestFrames) set_noise(run, "late_percent", noise.scaled(100 / judged));
}

void add_work_noise(const App& app, Trial& run) {
  std::vector<double> overruns;
  std::vector<double> work;
  for (const Frame& frame : app.frames) {
    if (frame.deadline) overruns.push_back(to_ms(frame.span.end - *frame.deadline));
    if (frame.verdict == Verdict::kOnTime) work.push_back(to_ms(frame.span.length()));
  }
  const double seconds = to_seconds(app.summary.pacing.drawing_time);
  add_percentile_noise("overrun", overruns, seconds, run);
  if (work.size() < BlockBootstrap::kFewestValues) return;
  set_noise(run, "typical_frame_ms",
            BlockBootstrap(work.size(), seconds).of_percentile(work, Distribution(work), 50));
}

// The first of the run: a later start is of another kind.
void add_startup(const App& app, Trial& run) {
  const Measured none = Measured::missing("no-start-up");
  run.values["first_frame_ms"] = {app.startups.empty() ? none : app.startups.front().first_frame_ms};
  run.values["fully_drawn_ms"] = {app.startups.empty() ? none : app.startups.front().fully_drawn_ms};
  if (!app.startups.empty()) run.conditions["start-up"] = name_of(app.startups.front().kind);
}

}  // namespace

void add_frame_values(const App& app, std::span<const Segment> segments, std::span<const Event> late,
                      Trial& run) {
  for (const NamedValue& named : named_values(app)) run.values[named.name] = {named.value};
  add_frame_time_noise(segments, app.summary.pacing, run);
  add_jank_noise(segments, app.summary.pacing, run);
  add_late_noise(app.summary, late, run);
  add_work_noise(app, run);
  add_startup(app, run);
  // A test that drew nothing has no late frames either, and must not pass for that.
  if (!app.summary.frames || *app.summary.frames > 0) return;
  for (const char* count : {"late", "dropped", "stuffed", "slow", "frozen", "janky_frames"})
    run.values[count] = {Measured::missing("no-frames")};
}

}  // namespace frameowl::compare
