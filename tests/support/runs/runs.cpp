#include "tests/support/runs/runs.h"

#include <fmt/format.h>

#include <random>

#include "recording/writer.h"
#include "sim/traces/scene.h"

namespace frameowl::test {
namespace {

constexpr Nanos kLength = 30 * kSecond;

RecordingInfo info_of(const RecordedRun& run) {
  RecordingInfo info = {.subject = {.platform = "ios",
                                    .model = run.model,
                                    .os = "iOS 17.4",
                                    .simulated = true,
                                    .app_id = "com.example.owl",
                                    .app_version = run.version},
                        .plan = {"ios", "com.example.owl", {"ios.frame.fps", "ios.app.cpu.usage"}},
                        .started_unix_ms = 1'790'000'000'000 + run.seed * 3'600'000LL,
                        .duration = kLength,
                        .tags = run.tags};
  if (!run.failure.empty()) info.failures = {run.failure};
  return info;
}

}  // namespace

std::string write_recording(const TempDir& folder, const std::string& name, const RecordedRun& run) {
  std::mt19937 random(run.seed);
  const auto around = [&](double value, double share) {
    return value * (1 + share * (static_cast<double>(random() % 2001) / 1000 - 1));
  };
  const double speed = around(1, 0.005);
  recording::Writer writer(folder.path(name), info_of(run), true);
  writer.add(Mark{0, Mark::kScene, "menu"});
  if (run.has_level) writer.add(Mark{kLength / 2, Mark::kScene, "level"});
  Present frame;
  for (Nanos now = kSecond; now <= kLength; now += kSecond) {
    Tick tick = {now};
    for (; frame.time < std::min(now, run.draws_until * kSecond); frame.time += *frame.frame_time) {
      tick.frames.push_back(frame);
      const double ms = frame.time < kLength / 2 ? run.menu_frame_ms : run.level_frame_ms;
      frame.frame_time = static_cast<Nanos>(around(speed * ms, 0.08) * kMillisecond);
    }
    const bool is_missing = now <= run.missing_ticks * kSecond;
    const bool is_behind = run.leaves_front && now > run.draws_until * kSecond;
    tick.samples = {
        {{"ios.frame.fps"},
         is_behind ? Measured::missing("not-foreground") : static_cast<double>(tick.frames.size())},
        {{"ios.app.cpu.usage"}, is_missing ? Measured::missing("stale") : around(run.cpu_percent, 0.05)}};
    if (!run.mark.empty() && now == kLength) tick.marks = {{now - kSecond, run.mark}};
    writer.add(tick);
  }
  writer.finish(info_of(run));
  return folder.path(name);
}

std::string write_trace(const TempDir& folder, const std::string& name, const std::vector<Cause>& janks) {
  sim::SceneOptions options = {.smooth_frames = 60};
  for (const Cause cause : janks) options.janks.push_back({cause});
  return folder.write(name, sim::make_scene(options).trace);
}

std::string write_totals(const TempDir& folder, const std::string& name, const std::string& app, int janky) {
  return folder.write(name, fmt::format("** Graphics info for pid 7 [{0}] **\n\nTotal frames rendered: 100\n"
                                        "Janky frames: {1} ({1}.00%)\n",
                                        app, janky));
}

std::string write_benchmarks(const TempDir& folder, const std::string& name,
                             const std::map<std::string, std::vector<double>>& tests) {
  std::vector<std::string> entries;
  entries.reserve(tests.size());
  for (const auto& [test, times] : tests) {
    entries.push_back(fmt::format(
        R"({{"name": "{}", "className": "com.example.Startup", "metrics": {{"timeToInitialDisplayMs": {{"runs": [{}]}}}}}})",
        test, fmt::join(times, ", ")));
  }
  return folder.write(
      name,
      fmt::format(R"({{"context": {{"build": {{"fingerprint": "google/oriole/oriole:14/A/1:user/keys"}}}},
                                            "benchmarks": [{}]}})",
                  fmt::join(entries, ", ")));
}

}  // namespace frameowl::test
