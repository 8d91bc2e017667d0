#include <fmt/ranges.h>
#include <rapidcheck/gtest.h>

#include <boost/algorithm/string/replace.hpp>
#include <random>
#include <set>

#include "analysis/result/counters.h"
#include "analysis/result/time_use.h"
#include "gate/compare/runs_of.h"
#include "tests/analysis/files/analyzed.h"
#include "tests/support/damage.h"

namespace frameowl::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

std::string event(char phase, std::string_view name, int tid, std::int64_t micros,
                  std::string_view more = "") {
  return fmt::format(R"({{"ph":"{}","name":"{}","pid":9,"tid":{},"ts":{}{}}})", phase, name, tid, micros,
                     more);
}

std::string list_of(const std::vector<std::string>& events) {
  return fmt::format("[{}]", fmt::join(events, ",\n"));
}

// Ten frames at 120 Hz. The sixth builds for 30 ms, in the app's own "parse".
std::string flutter_timeline() {
  std::vector<std::string> events = {event('M', "thread_name", 2, 0, R"j(,"args":{"name":"1.raster (2)"})j")};
  std::int64_t at = 1'000'000;
  for (int frame = 0; frame < 10; ++frame, at += 8333) {
    const int build = frame == 5 ? 30'000 : 2000;
    events.push_back(
        event('X', "VsyncProcessCallback", 1, at,
              fmt::format(R"(,"dur":{},"args":{{"StartTime":"100","TargetTime":"8333433"}})", build)));
    events.push_back(event('B', "Animator::BeginFrame", 1, at));
    if (frame == 5) events.push_back(event('X', "parse", 1, at + 500, R"(,"dur":28000)"));
    events.push_back(event('E', "Animator::BeginFrame", 1, at + build));
    events.push_back(event('X', "GPURasterizer::Draw", 2, at + build, R"(,"dur":3000)"));
    events.push_back(
        event('C', "enemies", 1, at, fmt::format(R"(,"args":{{"value":{}}})", frame == 5 ? 90 : 10)));
    if (frame == 5) at += 3 * 8333 + 1;
  }
  return R"({"traceEvents":)" + list_of(events) + "}";
}

constexpr std::string_view kSummary =
    R"({"average_frame_build_time_millis": 4.5, "frame_count": 145, "missed_frame_build_budget_count": 0,
"missed_frame_rasterizer_budget_count": 2, "worst_frame_rasterizer_time_millis": 68.2})";

constexpr std::string_view kFlashlight = R"({"name": "before", "iterations": [
{"time": 900, "measures": [{"cpu": {"perName": {"mqt_js": 50, "UI Thread": 10}}, "fps": 60, "ram": 100},
                           {"cpu": {"perName": {"mqt_js": 70, "UI Thread": 10}}, "fps": 50}]},
{"time": 1, "status": "FAILURE", "measures": [{"fps": 1}]},
{"time": 800, "measures": [{"cpu": {"perName": {"mqt_js": 20}}, "fps": 58, "ram": 120}]}]})";

// Each row has ten frames of 100 ms, unless it is among `empty`.
std::string perfdog_report(int seconds, const std::set<int>& empty = {}, std::string_view of_empty = "") {
  std::vector<std::string> rows;
  for (int second = 1; second <= seconds; ++second) {
    const std::string frames =
        fmt::format(R"(,"FrameDetails":{{"FrameTimes":[{}]}})", fmt::join(std::vector(10, 100), ","));
    rows.push_back(fmt::format(
        R"({{"TimeStamp":"{}","AndroidFps":{{"fps":10,"Jank":1}},"CpuUsage":{{"AppUsage":{}}}{}}})",
        1000 * second, second, empty.contains(second) ? of_empty : frames));
  }
  return R"({"AppPackageName":"com.owl","DeviceModel":"Pixel","DataList":)" + list_of(rows) + "}";
}

TEST(TraceEvents, FluttersTimelineGivesItsStepsAndTheLateFramesCause) {
  const Analyzed run(flutter_timeline());
  EXPECT_EQ(run.trace.capture.format, "flutter");
  EXPECT_EQ(run.trace.capture.refresh_period, 8'333'333);
  EXPECT_EQ(run["build_count"], 10);
  EXPECT_EQ(run["build_over_budget"], 1);
  EXPECT_EQ(run["raster_over_budget"], 0);
  EXPECT_EQ(run["late"], 1);
  EXPECT_THAT(run.app().incidents.at(0).top().culprit.text().english(), HasSubstr("parse"));
  EXPECT_EQ(run.trace.strings[run.trace.threads[0].name], "1.raster");
  EXPECT_EQ(Analyzed(flutter_timeline(), {.target_fps = 400})["raster_over_budget"], 10);
}

TEST(Counters, AnAppsOwnAreSetBesideItsFramesAndCanBeBudgeted) {
  const Analyzed run(flutter_timeline());
  ASSERT_EQ(run.app().counters->own.size(), 1);
  const CounterSummary& enemies = run.app().counters->own[0];
  EXPECT_EQ(*enemies.max, 90);
  EXPECT_EQ(*enemies.last, 10);
  EXPECT_NEAR(*enemies.in_late_frames, 90, 0.1);
  EXPECT_NEAR(*enemies.in_other_frames, 10, 0.1);
  // 90 holds for four refreshes, and 10 for eight and the last frame's 5 ms.
  EXPECT_NEAR(*enemies.mean, (90 * 33.333 + 10 * 71.664) / 104.997, 0.01);
  EXPECT_EQ(
      *compare::runs_of(run.trace, run.analysis, "file", false).at(0).value_of("counter.enemies.max").value,
      90);
  EXPECT_THAT(run.text(), HasSubstr("enemies"));
}

TEST(TraceEvents, ASliceThatCrossesAnotherOrLiesOnAnotherClockSpoilsNothing) {
  const Analyzed run(
      list_of({event('B', "task", 1, 100), event('B', "wait", 1, 150), event('E', "task", 1, 200),
               event('E', "wait", 1, 900), event('b', "lag", 1, 99'000'000, R"(,"id":"0x1")"),
               event('e', "lag", 1, 99'000'100, R"(,"id":"0x1")")}));
  ASSERT_EQ(run.trace.threads.at(0).slices.size(), 1);
  EXPECT_EQ(run.trace.threads[0].slices[0].interval(), (Interval{100'000, 200'000}));
  EXPECT_EQ(run.trace.async_slices.size(), 1);
  EXPECT_EQ(run.trace.span, (Interval{100'000, 900'000}));
  EXPECT_THAT(run.text(), HasSubstr("another clock"));
}

TEST(TraceEvents, HermesSamplesGiveHotFunctions) {
  const Analyzed run(std::string_view(R"j({"traceEvents":[],"samples":[
{"ts":"10","pid":5,"tid":"6","sf":3},{"ts":"20","pid":5,"tid":"6","sf":3},{"ts":"30","pid":5,"tid":"6","sf":1}],
"stackFrames":{"1":{"name":"[root]"},"2":{"name":"render(http://localhost:8081/index.bundle?dev=true:10:2)","parent":1},
"3":{"name":"sort(/Users/me/app/list.js:42:7)","line":"42","parent":2}}})j"));
  EXPECT_EQ(run.trace.profile.samples.size(), 2);
  EXPECT_THAT(run.analysis.findings.at(0).stacks.at(0).functions, ElementsAre("render", "sort (list.js:42)"));
}

RC_GTEST_PROP(TraceEvents, SlicesAlwaysNestAndNoneIsLost,
              (const std::vector<std::pair<std::uint8_t, std::uint8_t>>& spans)) {
  std::vector<std::string> events = {event('i', "first", 1, 1)};
  for (const auto& [start, length] : spans)
    events.push_back(event('X', "work", 1, start, fmt::format(R"(,"dur":{})", length)));
  const frameowl::Run run = read_any_trace(open_memory(list_of(events)), "file", 1);
  const Column<Slice>& slices = run.threads.at(0).slices;
  RC_ASSERT(slices.size() + run.async_slices.size() == events.size());
  for (const Slice& slice : slices) {
    if (slice.parent != kNone)
      RC_ASSERT(slices[slice.parent].start <= slice.start && slice.end <= slices[slice.parent].end);
  }
}

TEST(FlutterSummary, ItsFiguresAreMarkedAsFlutters) {
  const Analyzed run(kSummary);
  EXPECT_EQ(run["flutter_rasters_over_budget"], 2);
  EXPECT_NE(run.why_not("late"), "");
  EXPECT_NE(run.why_not("flutter_build_p90_ms"), "");
  EXPECT_THAT(run.text(), HasSubstr("Raster time, longest, by Flutter"));
  EXPECT_THAT(refusal_of(boost::replace_all_copy(std::string(kSummary), "145", "0")),
              HasSubstr("counts no frame"));
}

TEST(Flashlight, EachIterationThatRanIsARun) {
  const Analyzed run(kFlashlight);
  const std::vector<compare::Trial> trials = compare::runs_of(run.trace, run.analysis, "file", false);
  ASSERT_EQ(trials.size(), 2);
  EXPECT_EQ(*trials[0].value_of("flashlight_fps").value, 55);
  EXPECT_EQ(*trials[0].value_of("flashlight_cpu_percent").value, 70);
  EXPECT_EQ(*trials[0].value_of("flashlight_ram_mb").value, 100);
  EXPECT_FALSE(trials[1].value_of("flashlight_ui_cpu_percent").value);
  EXPECT_EQ(run["flashlight_mean_fps"], 56);
  const std::string failed =
      boost::replace_all_copy(std::string(kFlashlight), R"("name")", R"("status":"FAILURE","name")");
  EXPECT_THAT(Analyzed(failed).faults(), ElementsAre("failed-run"));
}

TEST(PerfDog, FramesAreMeasuredAnewBesideItsOwnFigures) {
  const Analyzed run(perfdog_report(5));
  EXPECT_EQ(run.app().name, "com.owl");
  EXPECT_EQ(run["frames"], 50);
  EXPECT_EQ(run["fps"], 10);
  EXPECT_EQ(run["jank"], 0);
  EXPECT_EQ(run["perfdog_jank"], 5);
  EXPECT_EQ(run["perfdog_app_cpu_percent"], 3);
  EXPECT_THAT(run.faults(), IsEmpty());
  EXPECT_NE(Analyzed(perfdog_report(5), {.to = 2 * kSecond}).why_not("perfdog_jank"), "");
}

TEST(PerfDog, TimeWithoutFramesIsNotSeenUnlessItWasDeleted) {
  EXPECT_THAT(Analyzed(perfdog_report(9, {3, 4, 5})).faults(), ElementsAre("unobserved"));
  EXPECT_THAT(Analyzed(perfdog_report(9, {7, 8, 9})).faults(), ElementsAre("unobserved"));
  const Analyzed deleted(perfdog_report(9, {3, 4, 5}, R"(,"IsDelete":true)"));
  EXPECT_THAT(deleted.faults(), IsEmpty());
  EXPECT_EQ(deleted["frame_time_max_ms"], 100);
  EXPECT_EQ(deleted["perfdog_jank"], 6);
}

std::vector<std::string> files_of_each_tool() {
  return {flutter_timeline(), std::string(kSummary), std::string(kFlashlight), perfdog_report(3)};
}

TEST(OtherTools, AFileAsPeopleSaveItGivesTheSame) {
  for (const std::string& file : files_of_each_tool()) {
    const std::string saved = "\xef\xbb\xbf[me@mac ~]$ cat a.json\r\n" +
                              boost::replace_all_copy(file, "\n", "\r\n") + "\r\n[me@mac ~]$ ";
    EXPECT_EQ(Analyzed(saved).json(), Analyzed(file).json());
    EXPECT_THAT(refusal_of(std::string(file).append("\n").append(file)), HasSubstr("a second one follows"));
  }
}

TEST(OtherTools, NoCutPassesForWholeAndDamageGivesAResultOrAnError) {
  std::mt19937 random(1);
  for (const std::string& file : files_of_each_tool()) {
    for (std::size_t size = 1; size < file.size(); size += 1 + file.size() / 60) {
      const std::string cut = file.substr(0, size);
      if (refusal_of(cut) == "accepted") {
        EXPECT_THAT(Analyzed(cut).faults(), ElementsAre("cut-file")) << cut;
      }
    }
    int accepted = 0;
    for (int round = 0; round < 150; ++round)
      accepted += refusal_of(damaged(file, random)) == "accepted" ? 1 : 0;
    EXPECT_GT(accepted, 0);
    EXPECT_LT(accepted, 150);
  }
  EXPECT_THAT(refusal_of(R"({"traceEvents":)" + std::string(300, '[')), HasSubstr("nests over 200"));
}

TEST(RealFilesOfOtherTools, Flutter) {
  SKIP_WITHOUT_SHARED();
  for (const char* const name : {"devtools_export.json", "devtools_engine.perfetto-trace"}) {
    const Analyzed run(capture(std::string("android/flutter/") + name));
    EXPECT_EQ(run["frames"], 3);
    EXPECT_EQ(run["build_count"], 3);
    EXPECT_EQ(run["raster_count"], 3);
    EXPECT_NEAR(run["build_max_ms"], 1709, 1);
    EXPECT_EQ(run["late"], 1);
  }
  const Analyzed startup(capture("android/flutter/startup_ios.timeline.json"));
  EXPECT_EQ(startup["frames"], 2);
  EXPECT_NEAR(startup["raster_max_ms"], 305.6, 0.05);
  EXPECT_LT(startup.trace.span.length(), 4 * kSecond);
  const Analyzed scroll(capture("android/flutter/android_scroll_devtools.json.zip"));
  EXPECT_EQ(scroll["build_count"], 264);
  EXPECT_EQ(scroll["build_over_budget"], 12);
  EXPECT_NEAR(scroll["build_max_ms"], 605.2, 0.05);
  EXPECT_EQ(scroll["raster_count"], 366);
  EXPECT_EQ(scroll["raster_over_budget"], 3);
  EXPECT_NEAR(scroll["raster_max_ms"], 46.1, 0.05);
  for (const Incident& incident : scroll.app().incidents) EXPECT_NE(incident.cause(), Cause::kGpu);
  const Analyzed summary(capture("android/flutter/scrolling.timeline_summary.json"));
  EXPECT_EQ(summary["flutter_frames"], 145);
  EXPECT_EQ(summary["flutter_rasters_over_budget"], 2);
  EXPECT_EQ(summary["flutter_raster_max_ms"], 68.186);
}

TEST(RealFilesOfOtherTools, FlashlightPerfDogHermesAndGpuCounters) {
  SKIP_WITHOUT_SHARED();
  const Analyzed flashlight(capture("android/flashlight/results.json"));
  EXPECT_EQ(flashlight.app().iterations.size(), 10);
  EXPECT_EQ(flashlight["flashlight_measures"], 210);
  EXPECT_NEAR(flashlight["flashlight_mean_fps"], 59.7, 0.05);
  const Analyzed perfdog(capture("android/perfdog/iphonex_ballking_report.json"));
  EXPECT_EQ(perfdog["frame_time_count"], 1620);
  for (const char* const name : {"jank", "big_jank", "perfdog_jank", "perfdog_big_jank"})
    EXPECT_EQ(perfdog[name], 2);
  EXPECT_THAT(perfdog.faults(), IsEmpty());
  EXPECT_EQ(Analyzed(capture("android/other/hermes_profile.json")).app().time_use->sections.at(0).name,
            "beta");
  const Analyzed gpu(capture("android/perfetto/galaxys21ultra_a11_gpu_counters.perfetto-trace"));
  ASSERT_EQ(gpu.analysis.gpu_counters->all.size(), 2);
  EXPECT_EQ(gpu.analysis.gpu_counters->all[1].name, "% Vertex Fetch Stall");
  EXPECT_EQ(gpu.analysis.gpu_counters->all[1].samples, 5782);
}

}  // namespace
}  // namespace frameowl::test
