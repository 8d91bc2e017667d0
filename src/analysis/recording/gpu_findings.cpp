#include "analysis/recording/gpu_findings.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "analysis/findings/kind.h"
#include "analysis/recording/columns.h"

namespace frameowl {
namespace {

constexpr double kHighPercent = 70;
constexpr double kLowPercent = 50;
constexpr double kUsualFps = 60;
constexpr double kGoodShare = 0.9;
// A longer frame may be a screen that stood still.
constexpr Nanos kLongestFrame = 250 * kMillisecond;
// One slow second is a jank, and says nothing about load.
constexpr std::size_t kShortestRun = 3;

// A second in which the app drew. A gauge without a value is NaN, which is neither high nor low.
struct Second {
  Nanos end = 0;
  double fps = 0;
  double device = NAN;
  double renderer = NAN;
  double tiler = NAN;
  double cpu = NAN;
  bool is_slow = false;
};

struct Reading {
  std::string_view id;
  bool (*fits)(const Second&);
};

// A second has the first reading that fits it.
constexpr std::array kReadings = std::to_array<Reading>({
    {"gpu-tiler-high", [](const Second& one) { return one.is_slow && one.tiler >= kHighPercent; }},
    {"gpu-renderer-high",
     [](const Second& one) {
       return one.is_slow && one.renderer >= kHighPercent && one.tiler < kLowPercent;
     }},
    {"gpu-busy", [](const Second& one) { return one.is_slow && one.device >= kHighPercent; }},
    {"gpu-idle-low-fps", [](const Second& one) { return one.is_slow && one.device < kLowPercent; }},
    {"gpu-within-budget", [](const Second& one) { return !one.is_slow && one.device >= kHighPercent; }},
});

double value_at(const Series* series, std::size_t tick) {
  const std::optional<Measured> value = series != nullptr ? series->at(tick) : std::nullopt;
  return value && *value ? **value : NAN;
}

// From frame times, so that a screen that is still for part of the second does not look slow.
std::optional<double> fps_in(const Run& run, Interval second) {
  double frames = 0;
  Nanos drawing = 0;
  for (const Present& frame : frames_in(run, second)) {
    if (!has_frame_time(frame) || *frame.frame_time > kLongestFrame) continue;
    ++frames;
    drawing += *frame.frame_time;
  }
  return 2 * drawing >= kTickPeriod ? std::optional(frames / to_seconds(drawing)) : std::nullopt;
}

// Slow is well below the best that the app kept up, or below 60 FPS. A steady 60 is good on any display.
void mark_slow(std::vector<Second>& seconds) {
  std::vector<double> rates(seconds.size());
  std::ranges::transform(seconds, rates.begin(), &Second::fps);
  const double best = seconds.empty() ? 0 : *Distribution(std::move(rates)).percentile(95);
  for (Second& second : seconds) {
    second.is_slow =
        second.fps < kGoodShare * std::max(best, kUsualFps) && std::abs(second.fps - kUsualFps) > 2;
  }
}

std::vector<Second> seconds_of(const Run& run, Interval window) {
  const Series* const device =
      find_series(run, {"foreground.gpu.device_utilization", "device.gpu.utilization"});
  const Series* const renderer = find_series(run, {"foreground.gpu.renderer_utilization"});
  const Series* const tiler = find_series(run, {"foreground.gpu.tiler_utilization"});
  const Series* const cpu = find_series(run, {"app.cpu.usage"});
  std::vector<Second> seconds;
  for (std::size_t tick = 0; tick < run.ticks.size(); ++tick) {
    const Nanos end = run.ticks[tick];
    if (!window.contains(end - kTickPeriod / 2)) continue;
    const Second second = {end,
                           fps_in(run, {end - kTickPeriod, end}).value_or(0),
                           value_at(device, tick),
                           value_at(renderer, tick),
                           value_at(tiler, tick),
                           value_at(cpu, tick)};
    const bool has_gauge =
        !std::isnan(second.device) || !std::isnan(second.renderer) || !std::isnan(second.tiler);
    if (second.fps > 0 && has_gauge) seconds.push_back(second);
  }
  mark_slow(seconds);
  return seconds;
}

const Reading* reading_of(const Second& second) {
  const auto found = std::ranges::find_if(kReadings, [&](const Reading& one) { return one.fits(second); });
  return found == kReadings.end() ? nullptr : &*found;
}

struct Evidence {
  std::vector<Second> seconds;
  Interval longest;
};

// A gauge may miss a tick without ending a run.
Evidence evidence_for(const Reading& reading, const std::vector<Second>& seconds) {
  Evidence evidence;
  for (auto from = seconds.begin(); from != seconds.end();) {
    auto to = from;
    while (to != seconds.end() && reading_of(*to) == &reading &&
           (to == from || to->end - to[-1].end <= 2 * kTickPeriod))
      ++to;
    if (static_cast<std::size_t>(to - from) >= kShortestRun) {
      evidence.seconds.insert(evidence.seconds.end(), from, to);
      const Interval run = {from->end - kTickPeriod, to[-1].end};
      if (run.length() > evidence.longest.length()) evidence.longest = run;
    }
    from = std::max(to, from + 1);
  }
  return evidence;
}

Finding finding_of(const Reading& reading, const Evidence& evidence, const Measured& throttling_began_s) {
  const findings::Kind kind(reading.id);
  Finding finding = {.evidence = evidence.longest, .values = {{"duration_s", evidence.seconds.size()}}};
  std::vector<Message> medians;
  for (const auto& [name, field] : {std::pair("fps", &Second::fps),
                                    {"device_percent", &Second::device},
                                    {"renderer_percent", &Second::renderer},
                                    {"tiler_percent", &Second::tiler},
                                    {"app_cpu_percent", &Second::cpu}}) {
    std::vector<double> values;
    for (const Second& second : evidence.seconds) {
      if (!std::isnan(second.*field)) values.push_back(second.*field);
    }
    if (const Measured median = Distribution(std::move(values)).median()) {
      finding.values[name] = *median;
      medians.push_back(kind.words(name, *median));
    }
  }
  finding.observation =
      kind.observed(kind.words("title"), evidence.seconds.size(), to_seconds(evidence.longest.start),
                    to_seconds(evidence.longest.end), say_joined(medians));
  if (evidence.seconds.front().is_slow && throttling_began_s &&
      *throttling_began_s < to_seconds(evidence.longest.end))
    finding.candidates = {kind.words("heat", *throttling_began_s)};
  return kind.make(std::move(finding));
}

}  // namespace

std::vector<Finding> read_the_gpu(const Run& run, Interval window, const Measured& throttling_began_s) {
  const std::vector<Second> seconds = seconds_of(run, window);
  std::vector<Finding> findings;
  for (const Reading& reading : kReadings) {
    const Evidence evidence = evidence_for(reading, seconds);
    if (!evidence.seconds.empty()) findings.push_back(finding_of(reading, evidence, throttling_began_s));
  }
  return findings;
}

}  // namespace frameowl
