#include <boost/algorithm/string.hpp>

#include "tests/analysis/files/analyzed.h"
#include "tests/import/support/dumps.h"

// A dump or a benchmark gives only values that were measured, and keeps apart what differs.
namespace frameowl::test {
namespace {

using boost::replace_first_copy;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

TEST(RealValues, RowsThatAreFewOrHideJanksDoNotSpeakForTheTotals) {
  const std::string rows = framestats_of(steady_frames(0, 120));
  const Analyzed few(summary_of(3000, 900) + rows);
  EXPECT_THAT(few.faults(), ElementsAre("few-rows"));
  EXPECT_FALSE(few.analysis.health.of_frames()->is_whole());
  EXPECT_EQ(few["janky_percent"], 30);
  EXPECT_THAT(Analyzed(summary_of(130, 3) + rows).faults(), ElementsAre("few-rows"));
  EXPECT_THAT(Analyzed(summary_of(120, 40) + rows).faults(), ElementsAre("few-rows"));
  EXPECT_THAT(Analyzed(summary_of(100, 40) + rows).text(), HasSubstr("40 janky frames"));
  EXPECT_THAT(Analyzed(summary_of(130, 0) + rows).faults(), IsEmpty());
  const std::string two =
      summary_of(120, 0) + rows + summary_of(3000, 900, 1, "7 [com.android.systemui]") + rows;
  EXPECT_THAT(Analyzed(two).faults(), IsEmpty());
  EXPECT_THAT(Analyzed(two, {.app = "systemui"}).faults(), ElementsAre("few-rows"));
}

TEST(RealValues, AHistogramsLastBucketIsNoTime) {
  const Analyzed dump(
      replace_first_copy(summary_of(200, 3), "99th percentile: 800ms",
                         "99th percentile: 4950ms\n50th gpu percentile: 9ms\n90th gpu percentile: 4950ms"));
  EXPECT_EQ(dump["gpu_p50_ms"], 9);
  EXPECT_EQ(dump.why_not("gpu_p90_ms"), "beyond-histogram");
  EXPECT_EQ(dump.why_not("gfxinfo_p99_ms"), "beyond-histogram");
}

TEST(RealValues, MoreJankyFramesThanFramesGiveNoShare) {
  const Analyzed dump("Total frames rendered: 100\nJanky frames: 140 (140.00%)\n");
  EXPECT_NE(dump.why_not("late_percent"), "");
  EXPECT_NE(dump.why_not("janky_percent"), "");
}

TEST(RealValues, APollThatFailedIsPartialAndAloneIsRefused) {
  const std::string failed =
      "** Graphics info for pid 42 [com.owl] **\nFailure while dumping the app: ProcessRecord{1}\n";
  const std::string whole = summary_of(900, 9);
  const std::vector<Nanos> presents = {kBoot, kBoot + kVsync};
  for (const std::string& text : {whole + failed, failed + whole, whole + "No process found for: com.owl\n",
                                  whole + "adb: device offline\n", latency_of(presents) + "error: closed\n"})
    EXPECT_THAT(Analyzed(text).faults(), ElementsAre("failed-poll")) << text;
  EXPECT_THAT(refusal_of(failed), HasSubstr("the app did not answer"));
  EXPECT_THAT(Analyzed("No process found for: com.owl\n" + whole).faults(), IsEmpty());
  const Analyzed other(whole + replace_first_copy(failed, "42 [com.owl]", "7 [com.bat]"));
  EXPECT_THAT(other.faults(), IsEmpty());
  EXPECT_THAT(other.text(), HasSubstr("did not answer: com.bat"));
}

TEST(RealValues, OneIntervalAfterAFirstFrameIsNoFps) {
  EXPECT_NE(Analyzed(framestats_of({{0, 9 * kMillisecond, 0, 1}, {1}})).why_not("fps"), "");
}

TEST(RealValues, Android6HasAnotherLabelForSlowDraws) {
  EXPECT_EQ(Analyzed("Total frames rendered: 500\nNumber Slow draw: 77\n")["slow_draw_commands"], 77);
}

TEST(RealValues, GraphicsstatsKeepsPackagesAndTheirVersionsApart) {
  const auto package = [](const char* name, int version, int frames) {
    return fmt::format(
        "Package: {}\nVersion: {}\nStats since: 1ns\nTotal frames rendered: {}\nJanky frames: 1\n\n", name,
        version, frames);
  };
  const std::string text = package("com.owl", 4, 100) + package("com.bat", 1, 50) + package("com.bat", 2, 20);
  std::vector<std::pair<std::string, double>> apps;
  const Analyzed dump(text);
  apps.reserve(dump.analysis.apps.size());
  for (const App& app : dump.analysis.apps) apps.emplace_back(app.name, *app.summary.frames);
  EXPECT_THAT(apps, ElementsAre(testing::Pair("com.owl", 100), testing::Pair("com.bat v1", 50),
                                testing::Pair("com.bat v2", 20)));
}

TEST(RealValues, DumpsJoinedInAnyOrderGiveTheSameTotalsAndGaps) {
  const std::string early = summary_of(120, 0) + framestats_of(steady_frames(0, 120));
  const std::string middle = summary_of(220, 0) + framestats_of(steady_frames(100, 220));
  const std::string late = summary_of(320, 0) + framestats_of(steady_frames(200, 320));
  EXPECT_EQ(Analyzed(late + early + middle + early).json(), Analyzed(early + middle + late).json());
  EXPECT_THAT(Analyzed(late + early).faults(), ElementsAre("polls-apart"));
}

TEST(RealValues, NoFrameTimeSpansADamagedRowAndItsLineIsNamed) {
  std::vector<Nanos> presents(127);
  for (int frame = 0; frame < 127; ++frame) presents[frame] = kBoot + frame * kVsync;
  const std::string whole = latency_of(presents);
  const std::string row = "500099999991\t500100000000\t500099999995";
  for (const char* const damage :
       {"5000?9999991\t500100000000\t500099999995", "500099999991\t5001", "???",
        "500099999991\t50010000000\t500099999995", "500099999991\t5001000000000\t500099999995"}) {
    const Analyzed dump(replace_first_copy(whole, row, damage));
    EXPECT_THAT(dump.faults(), ElementsAre("damaged-data")) << damage;
    EXPECT_THAT(dump.text(), HasSubstr("line 12"));
    EXPECT_EQ(dump["frames"], 126);
    EXPECT_EQ(dump["frame_time_max_ms"], 10);
  }
  EXPECT_THAT(Analyzed(whole + "2026-01-01 12:00:00\n1767268800000000000\n" + whole).faults(), IsEmpty());

  // At half the display's rate, the step across a lost row looks like a pace that the app chose.
  std::vector<DumpedFrame> frames;
  for (int vsync = 0; vsync < 40; vsync += 2) frames.push_back({vsync, 12 * kMillisecond});
  const Analyzed table(replace_first_copy(framestats_of(frames), ",1010,", ",?,"));
  EXPECT_EQ(table["frame_time_max_ms"], 20);
  EXPECT_THAT(table.text(), HasSubstr("line 12"));
}

TEST(RealValues, OtherDumpsInTheFileAreNamed) {
  const std::vector<Nanos> presents = {kBoot, kBoot + kVsync};
  const Analyzed dump(summary_of(9, 1) + latency_of(presents) + "Current Battery Service state:\n");
  EXPECT_THAT(dump.trace.capture.unread_sources,
              ElementsAre("dumpsys SurfaceFlinger --latency", "dumpsys battery"));
}

std::string benchmark_of(std::string_view type, std::string_view metric, std::string_view runs) {
  return fmt::format(R"({{"name": "scroll", "className": "{}", "sampledMetrics": {{"{}": {{"runs": {}}}}}}})",
                     type, metric, runs);
}

std::string results_of(const std::vector<std::string>& benchmarks) {
  return fmt::format(R"({{"benchmarks": [{}]}})", fmt::join(benchmarks, ","));
}

TEST(RealValues, BenchmarksOfOneShortNameStayApart) {
  const Analyzed file(results_of({benchmark_of("com.views.Feed", "frameOverrunMs", "[[1], [2]]"),
                                  benchmark_of("com.compose.Feed", "frameOverrunMs", "[[3]]"),
                                  benchmark_of("com.views.Chat", "frameOverrunMs", "[[4]]")}));
  EXPECT_THAT(file.analysis.apps, ElementsAre(testing::Field(&App::name, "com.views.Feed.scroll"),
                                              testing::Field(&App::name, "com.compose.Feed.scroll"),
                                              testing::Field(&App::name, "Chat.scroll")));
  EXPECT_EQ(file.app().iterations.size(), 2);
}

TEST(RealValues, NoFrameEndsLongBeforeItsDeadline) {
  const Analyzed file(results_of({benchmark_of("a.B", "frameOverrunMs", "[[-900000, -900000]]")}));
  EXPECT_EQ(file["unjudged"], 2);
  EXPECT_NE(file.why_not("late"), "");
  EXPECT_NE(file.why_not("late_percent"), "");
  EXPECT_THAT(file.text(), HasSubstr("impossible values of frameOverrunMs"));
}

TEST(RealValues, PercentilesNeedFiveFrames) {
  const Analyzed file(results_of({benchmark_of("a.B", "frameOverrunMs", "[[-5], [1, 2, 3, 4, 5]]")}));
  EXPECT_EQ(value_in(file.app().iterations.at(0), "frame_overrun_ms_p99").reason(), "too-few-values");
  EXPECT_EQ(*value_in(file.app().iterations.at(1), "frame_overrun_ms_p50"), 3);
  for (const char* const name : {"frame_duration_p99_ms", "overrun_p99_ms"}) {
    EXPECT_EQ(Analyzed(framestats_of(steady_frames(0, 4))).why_not(name), "too-few-values");
    EXPECT_EQ(Analyzed(framestats_of(steady_frames(0, 5))).why_not(name), "");
  }
}

std::string poll_of(int frames) {
  std::vector<Nanos> presents(frames);
  for (int frame = 0; frame < frames; ++frame) presents[frame] = kBoot + frame * kVsync;
  return latency_of(presents);
}

TEST(RealValues, LastPollsThatShowNothingNewMayBeAFreezeOrHaveFailed) {
  const std::string poll = poll_of(100);
  const std::string cleared = latency_of({});
  const std::string no_layer = "10000000\n\n";
  EXPECT_THAT(Analyzed(poll + poll + poll).faults(), IsEmpty());
  EXPECT_THAT(Analyzed(poll + poll + poll + poll).faults(), ElementsAre("possible-freeze"));
  EXPECT_THAT(Analyzed(poll + cleared + cleared + cleared).faults(), ElementsAre("possible-freeze"));
  EXPECT_THAT(Analyzed(poll + poll + poll + poll + poll_of(110)).faults(), IsEmpty());
  EXPECT_THAT(Analyzed(poll + no_layer).faults(), ElementsAre("failed-poll"));
  EXPECT_THAT(Analyzed(no_layer + poll + no_layer + poll_of(110)).faults(), IsEmpty());
}

TEST(RealValues, NoFrameTimeSpansARowWithoutATime) {
  const std::string whole = poll_of(100);
  const Nanos time = kBoot + 50 * kVsync;
  const std::string row = fmt::format("{}\t{}\t{}", time - 9, time, time - 5);
  for (const std::string& blank : {std::string("0\t0\t0"), fmt::format("{0}\t{1}\t{0}", time, INT64_MAX)}) {
    const std::string holed = replace_first_copy(whole, row, blank);
    EXPECT_EQ(Analyzed(holed)["frame_time_max_ms"], 10);
    EXPECT_THAT(Analyzed(holed).faults(), ElementsAre("damaged-data"));
    EXPECT_EQ(Analyzed(holed + whole)["frame_time_count"], 99);
    EXPECT_THAT(Analyzed(holed + whole).faults(), IsEmpty());
  }
}

TEST(RealValues, AnImpossibleValueIsLeftOutAndSaid) {
  const Analyzed file(
      results_of({benchmark_of("a.B", "frameOverrunMs", "[[-5, 9222600000000.0, -5, -5, -5, -5]]")}));
  EXPECT_EQ(file["frame_overrun_ms_p99"], -5);
  EXPECT_EQ(file["unjudged"], 1);
  EXPECT_THAT(file.text(), HasSubstr("impossible values of frameOverrunMs"));
  EXPECT_EQ(Analyzed(results_of({benchmark_of("a.B", "frameDurationCpuMs", "[[-1, 4]]")}))["frames"], 1);
}

TEST(RealValues, AMetricsOlderNameIsTheSameMetric) {
  EXPECT_EQ(Analyzed(results_of({benchmark_of("a.B", "frameCpuTimeMs", "[[3, 4]]")})).json(),
            Analyzed(results_of({benchmark_of("a.B", "frameDurationCpuMs", "[[3, 4]]")})).json());
}

}  // namespace
}  // namespace frameowl::test
