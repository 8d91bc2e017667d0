#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <cmath>

#include "analysis/recording/range_summary.h"
#include "recording/writer.h"
#include "tests/analysis/files/taken.h"

namespace frameowl::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using testing::StartsWith;

constexpr Nanos kMs = kMillisecond;
constexpr double kMebibyte = 1 << 20;

TEST(Recordings, AnAndroidFrameNamesItsLayer) {
  Taken taken(1, "android");
  taken.draw(400 * kMs, kSecond);
  taken.marks = {{100 * kMs, "layer", "Splash#1"}, {800 * kMs, "layer", "Game#2"}};
  EXPECT_THAT(
      taken.analyzed().csv(),
      testing::ContainsRegex("Splash#1,,latency,,0,.*Splash#1,,latency,0,.*Game#2,,latency,400000000,"));
}

TEST(Recordings, ScenesHaveTheirOwnFramesAndCoverage) {
  Taken taken(20);
  taken.draw(10 * kMs, 10 * kSecond - 1);
  taken.draw(200 * kMs, 10'200 * kMs);
  taken.draw(20 * kMs, 20 * kSecond);
  taken.add("app.cpu.usage", [](int second) { return second > 18 ? Measured::missing("stale") : second; });
  taken.add("frame.time_p95", 1);
  // A tick tells of the frames of the second before its own.
  taken.add("frame.fps", [](int second) { return second <= 11 ? 100 : 50; });
  taken.marks = {{0, Mark::kScene, "menu"}, {10 * kSecond, Mark::kScene, "fight"}};
  const Analyzed run = taken.analyzed();
  EXPECT_EQ(run["big_jank"], 1);
  EXPECT_EQ(run["ios.app.cpu.usage"], 9.5);
  EXPECT_EQ(run["ios.frame.time_p95"], 20);
  EXPECT_EQ(run.why_not("late"), "no-deadline");
  EXPECT_EQ(run.app().frames.at(0).source, FrameSource::kDisplay);

  const auto& scenes = run.analysis.recording->scenes;
  ASSERT_EQ(scenes.size(), 2);
  const RangeSummary& fight = scenes[1].summary;
  EXPECT_EQ(*scenes[0].summary.frames.pacing.jank, 0);
  EXPECT_EQ(*fight.frames.pacing.jank, 1);
  EXPECT_EQ(*fight.find("ios.frame.fps")->max, 50);
  const SeriesSummary& cpu = *fight.find("ios.app.cpu.usage");
  EXPECT_EQ(cpu.coverage(), 0.8);
  EXPECT_EQ(cpu.missing.at(0).reason, "stale");
  EXPECT_EQ(*cpu.median, 14.5);
  EXPECT_DOUBLE_EQ(*cpu.p95, 17.65);
  EXPECT_THAT(run.text(), HasSubstr("fight"));
  EXPECT_EQ(taken.analyzed({.from = 12 * kSecond}).analysis.recording->scenes.at(0).name, "fight");
}

TEST(Recordings, WhatWasNotWatchedIsMissingAndAStillScreenIsZero) {
  Taken behind(5, "android");
  behind.add("frame.fps", Measured::missing("not-foreground"));
  behind.add("device.battery.power", Measured::missing("on-cable"));
  behind.add("app.memory.pss", [](int second) {
    return second == 2 ? 7 : Measured::missing(second == 1 ? "warmup" : "no-new-sample");
  });
  const Analyzed run = behind.analyzed();
  for (const char* const name : {"frames", "fps", "jank", "fps_median", "frame_time_count"})
    EXPECT_EQ(run.why_not(name), "not-foreground") << name;
  EXPECT_EQ(run.why_not("energy_mwh"), "on-cable");
  EXPECT_EQ(run.analysis.recording->whole.find("android.app.memory.pss")->coverage(), 0.8);

  Taken still(5, "android");
  EXPECT_EQ(still.analyzed().why_not("frames"), "not-recorded");
  still.add("frame.fps", 0.0);
  EXPECT_EQ(still.analyzed()["frames"], 0);
}

TEST(Recordings, TheLastSecondCountsThoughNoTickPublishedItsFrames) {
  Taken taken(10);
  taken.add("frame.fps", 100);
  taken.add("frame.jank", 0.0);
  taken.draw(10 * kMs, 9500 * kMs);
  taken.draw(100 * kMs, 10'100 * kMs);
  const Analyzed run = taken.analyzed();
  EXPECT_EQ(*run.analysis.recording->whole.find("ios.frame.jank")->max, run["jank"]);
  EXPECT_GT(run["jank"], 0);
  EXPECT_EQ(*run.analysis.recording->whole.find("ios.frame.fps")->min, 55);
  EXPECT_EQ(run["fps_drop"], 360);
  EXPECT_EQ(*taken.analyzed({.to = 9 * kSecond}).analysis.recording->whole.find("ios.frame.fps")->min, 100);
  EXPECT_EQ(run.analysis.health.unchecked_causes.size(), all_causes().size() - 1);

  taken.frames.resize(taken.frames.size() - 3);
  taken.add("frame.time_max", 10);
  const Analyzed cut_short = taken.analyzed();
  EXPECT_EQ(*cut_short.analysis.recording->whole.find("ios.frame.time_max")->max, 100);
  EXPECT_EQ(*cut_short.analysis.recording->whole.find("ios.frame.fps")->min, 100);
}

TEST(Recordings, AFrameShownAfterItWasDueIsLate) {
  Taken taken(1, "android");
  taken.frames = {{10 * kMs, std::nullopt, 0}, {40 * kMs, 30 * kMs, -20 * kMs}, {50 * kMs, 10 * kMs}};
  const Analyzed run = taken.analyzed();
  EXPECT_EQ(run["late"], 1);
  EXPECT_EQ(run["unjudged"], 1);
  EXPECT_THAT(run.text(), HasSubstr("1 not judged (50.0% of those judged"));
  EXPECT_THAT(run.csv(), HasSubstr("\n,com.owl,,,latency,10000000,40000000,20000000,40000000,late,"));
}

RC_GTEST_PROP(Recordings, AdjoiningRangesAddUp, (const std::vector<std::uint8_t>& times_ms)) {
  Taken taken(30);
  taken.draw(10 * kMs, 100 * kMs);
  for (const int ms : times_ms) taken.frames.push_back({taken.frames.back().time + ms * kMs, ms * kMs});
  taken.add("frame.fps", 1);
  taken.add("app.cpu.usage", 1);
  const Nanos cut = *rc::gen::inRange<Nanos>(0, taken.frames.back().time);
  const frameowl::Run run = run_of(taken);
  const auto counts = [&](Interval range) {
    const RangeSummary summary = summarize_range(run, range);
    const auto or_zero = [](const Measured& value) { return value ? *value : 0; };
    double ticks = 0;
    for (const SeriesSummary& series : summary.series) ticks += static_cast<double>(series.ticks);
    return std::array{or_zero(summary.frames.frames), or_zero(summary.frames.pacing.small_jank), ticks};
  };
  const auto before = counts({0, cut});
  const auto after = counts({cut, kMaxTime});
  const auto whole = counts({0, kMaxTime});
  for (std::size_t i = 0; i < whole.size(); ++i) RC_ASSERT(before[i] + after[i] == whole[i]);
}

TEST(Recordings, APackagesNameKeepsItsLetters) {
  Taken taken(12);
  taken.marks = {{10'500 * kMs, Mark::kCrash, "com.example.owl crashed"}};
  EXPECT_THAT(taken.analyzed().text(), testing::HasSubstr("At 10.5 s: com.example.owl crashed."));
}

TEST(Recordings, SayHowTheRunAged) {
  Taken taken(1800, "android");
  taken.draw(50 * kMs, 900 * kSecond);
  taken.draw(100 * kMs, 1800 * kSecond);
  taken.add("device.thermal.status", [](int second) { return second < 900 ? 0 : 2; });
  taken.add("device.battery.level", [](int second) { return 90 - second / 180.0; });
  taken.add("device.battery.power", 4000);
  taken.add("device.gpu.utilization", 20);
  taken.add("app.memory.pss",
            [](int second) { return (second <= 300 ? 900 : 100 + second / 30.0) * kMebibyte; });
  taken.marks = {{300 * kSecond, "restart"}};
  const Analyzed run = taken.analyzed({.list_frames = false});
  const Aging& aging = run.analysis.recording->aging;
  EXPECT_EQ(aging.last, (Interval{1500 * kSecond, 1800 * kSecond}));
  EXPECT_DOUBLE_EQ(*aging.changes.at(0).first, 20);
  EXPECT_DOUBLE_EQ(*aging.changes.at(0).last, 10);
  EXPECT_EQ(*aging.throttling_began_s, 900);
  EXPECT_EQ(run.analysis.findings.at(0).id, "growing-memory");
  EXPECT_THAT(run.analysis.findings.at(1).candidates.at(0), StartsWith("Heat"));
  EXPECT_NEAR(run["battery_drain_percent_per_hour"], 20, 1e-6);
  EXPECT_NEAR(run["energy_mwh"], 2000, 1e-6);
  EXPECT_NEAR(run["memory_growth_mib_per_minute"], 2, 1e-6);
  EXPECT_THAT(run.text(), HasSubstr("from 15:00, when the thermal status was 2"));

  const Analyzed early = taken.analyzed({.to = 20 * kSecond});
  EXPECT_EQ(early.analysis.recording->aging.throttling_began_s.reason(), "not-throttled");
  EXPECT_EQ(early.why_not("battery_drain_percent_per_hour"), "too-short");
  EXPECT_THAT(early.text(), Not(HasSubstr("aged")));
  taken.add("device.battery.charging", 1);
  EXPECT_EQ(taken.analyzed({.list_frames = false}).why_not("battery_drain_percent_per_hour"), "on-cable");
}

std::vector<std::string> gpu_findings(Nanos frame_time, Measured device, Measured renderer, Measured tiler,
                                      int seconds = 8) {
  Taken taken(seconds);
  taken.draw(frame_time, seconds * kSecond);
  taken.add("foreground.gpu.device_utilization", device);
  taken.add("foreground.gpu.renderer_utilization", renderer);
  taken.add("foreground.gpu.tiler_utilization", tiler);
  const Analyzed run = taken.analyzed();
  std::vector<std::string> ids;
  for (const Finding& finding : run.analysis.findings) {
    EXPECT_FALSE(finding.candidates.empty() || finding.next_check.empty() || finding.cannot_conclude.empty());
    EXPECT_EQ(finding.evidence, (Interval{0, seconds * kSecond}));
    ids.push_back(finding.id);
  }
  return ids;
}

TEST(Recordings, MemoryThatGrowsSteadilyIsAFinding) {
  const auto findings_with = [](double (*mebibytes)(int second)) {
    Taken taken(120);
    taken.add("app.memory.footprint", [&](int second) { return Measured(mebibytes(second) * (1 << 20)); });
    return taken.analyzed().analysis.findings;
  };
  const std::vector<Finding> leak = findings_with([](int second) { return 300 + 0.75 * second; });
  ASSERT_EQ(leak.size(), 1);
  EXPECT_EQ(leak[0].id, "growing-memory");
  EXPECT_NEAR(leak[0].values.at("bytes_per_minute") / (1 << 20), 45, 0.01);
  EXPECT_THAT(findings_with([](int second) { return second < 60 ? 300.0 : 500.0; }), IsEmpty());
  EXPECT_THAT(findings_with([](int second) { return 300.0 + 5 * (second % 20); }), IsEmpty());
}

TEST(Recordings, TheGpuIsReadFromTheFramesShown) {
  constexpr Nanos kGood = kSecond / 60;
  constexpr Nanos kSlow = kSecond / 35;
  const Measured none = Measured::missing("stale");
  EXPECT_THAT(gpu_findings(kSlow, 95, 92, 15), ElementsAre("gpu-renderer-high"));
  EXPECT_THAT(gpu_findings(kSlow, 95, 40, 90), ElementsAre("gpu-tiler-high"));
  EXPECT_THAT(gpu_findings(kGood, 95, 92, 15), IsEmpty());
  EXPECT_THAT(gpu_findings(kSlow, 20, 18, 5), ElementsAre("gpu-idle-low-fps"));
  EXPECT_THAT(gpu_findings(kSlow, 95, 92, none), ElementsAre("gpu-busy"));
  EXPECT_THAT(gpu_findings(kGood, 20, 18, 5), IsEmpty());
  EXPECT_THAT(gpu_findings(kSlow, none, none, none), IsEmpty());
  EXPECT_THAT(gpu_findings(kSecond, 2, 2, 2), IsEmpty());
  EXPECT_THAT(gpu_findings(kSlow, 95, 92, 15, 2), IsEmpty());
}

TEST(Recordings, AJankHasItsTraceAndItsScreenshot) {
  Taken taken(20, "android");
  taken.draw(10 * kMs, 5 * kSecond);
  taken.draw(150 * kMs, 5150 * kMs);
  const std::string stall =
      R"({"trigger": "jank", "incidents": [{"start_ns": 7, "end_ns": 9, "t": 5, "lost_ms": 140, "breakdown": [{"cause": "binder", "ms": 140, "where": "getUser"}]}]})";
  taken.attachments = {{1, 5300 * kMs, Attachment::kScreenshot},
                       {2, 6 * kSecond, Attachment::kTrace, stall},
                       {3, 7 * kSecond, Attachment::kTrace, stall},
                       {4, 15 * kSecond, Attachment::kTrace, "{oops"}};
  const Analyzed run = taken.analyzed();
  ASSERT_EQ(run.app().incidents.size(), 1);
  EXPECT_EQ(run.app().incidents[0].cause(), Cause::kBinder);
  EXPECT_EQ(run.app().incidents[0].span.start, 5 * kSecond);
  EXPECT_FALSE(run.analysis.recording->traces.at(2).complete);
  const Jank& jank = run.analysis.recording->janks.at(0);
  EXPECT_EQ(jank.screenshot, 1);
  EXPECT_EQ(jank.trace, 2);
  EXPECT_THAT(run.text(), HasSubstr("140 ms lost to binder: getUser"));
}

TEST(Recordings, AnAttachedTraceGivesEachCulpritItsOwnTimeAndFix) {
  Taken taken(5, "android");
  taken.attachments = {
      {1, 2 * kSecond, Attachment::kTrace, R"({"incidents": [{"start_ns": 7, "end_ns": 9, "t": 1,
      "lost_ms": 83, "cause": "ui-work", "culprit": "inflate", "kind": "frame", "frames": 2, "breakdown": [
      {"cause": "ui-work", "phase": "inflation", "ms": 79, "where": "inflate"}, 5,
      {"cause": "gc", "phase": null, "ms": 4, "where": "collecting"}]}]})"}};
  const Analyzed run = taken.analyzed();
  EXPECT_EQ(run.app().incidents.at(0).lost, 83 * kMs);
  ASSERT_EQ(run.app().culprits.size(), 2);
  EXPECT_EQ(run.app().culprits[0].frames, 2);
  EXPECT_EQ(run.app().culprits[1].culprit.cause, Cause::kGc);
  EXPECT_THAT(run.text(), HasSubstr("79 ms  Inflating views: inflate"));
  EXPECT_THAT(run.text(), HasSubstr("79 ms lost to ui-work: inflate"));
}

TEST(Recordings, AreToldByContentInAFileOrAStream) {
  const TempDir folder;
  const std::string path = folder.path("run.txt");
  RecordingInfo info = Taken(1).info;
  info.subject.simulated = true;
  info.tags = {{"build", "17"}};
  {
    recording::Writer writer(path, info, false);
    writer.add(Tick{kSecond, {{{"ios.app.cpu.usage"}, 12.5}}, {{kMs}, {21 * kMs, 20 * kMs}}});
    writer.commit();
    EXPECT_THAT(Analyzed(open_run(path, 1)).faults(), ElementsAre("still-running"));
    writer.finish(info);
  }
  const Analyzed run(open_run(path, 1));
  EXPECT_EQ(run["frame_time_max_ms"], 20);
  EXPECT_EQ(run.why_not("fps"), "too-few-values");
  EXPECT_EQ(run.why_not("frame_time_p50_ms"), "too-few-values");
  EXPECT_EQ(run["ios.app.cpu.usage"], 12.5);
  EXPECT_THAT(run.text(), StartsWith("SIMULATED"));
  EXPECT_THAT(run.text(), HasSubstr("build=17"));
  EXPECT_THAT(run.json(), HasSubstr("\"pid\": null"));

  std::string copy;
  {
    const Analyzed piped(read_file(path));
    EXPECT_EQ(piped.json(), run.json());
    copy = *piped.trace.capture.attachment_file;
    EXPECT_TRUE(std::filesystem::exists(copy));
  }
  EXPECT_FALSE(std::filesystem::exists(copy));
  EXPECT_THAT(refusal_of(read_file(path).substr(0, 30)), StartsWith("file cannot be read as a recording"));
  EXPECT_FALSE(
      Analyzed(read_file(path).substr(0, std::filesystem::file_size(path) - 20)).analysis.health.complete);
}

}  // namespace
}  // namespace frameowl::test
