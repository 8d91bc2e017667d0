#include "tests/import/support/dumps.h"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <boost/algorithm/string.hpp>

#include "tests/analysis/files/analyzed.h"

namespace frameowl::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

constexpr Nanos kMs = kMillisecond;

// Twenty frames in time, one whose layout takes 30 ms too long, and one that it keeps from starting.
std::vector<DumpedFrame> slow_layout() {
  std::vector<DumpedFrame> frames = steady_frames(0, 20);
  frames.insert(frames.end(), {{20, 30 * kMs}, {21, 0, 23 * kMs}, {24}, {25}});
  return frames;
}

TEST(SavedDumps, AFrameThatWaitedForAWindowsFirstLostItsTimeToThatOnesStage) {
  std::vector<DumpedFrame> frames = slow_layout();
  frames[20].flags = 1;
  const Analyzed result(framestats_of(frames));
  ASSERT_EQ(result.app().incidents.size(), 1U);
  EXPECT_EQ(result.app().incidents[0].top().culprit.form, "stage-layout");
  EXPECT_NEAR(to_ms(result.app().incidents[0].top().lost), 22, 0.5);
}

TEST(SavedDumps, ACutInsideTheLastRowIsPartialAndALostLineEndIsNot) {
  const std::string rows = "16666666\n1000000000\t1016000000\t1005000000\n1016000000\t1032000000\t1021000000";
  EXPECT_THAT(Analyzed(rows).faults(), IsEmpty());
  EXPECT_THAT(Analyzed(rows.substr(0, rows.size() - 3)).faults(), ElementsAre("cut-file"));
  EXPECT_THAT(Analyzed(rows + "\n1032000000\t104").faults(), testing::Contains("cut-file"));
  EXPECT_THAT(Analyzed(summary_of(500, 9) + "HISTOGRAM: 5ms=3 6m").faults(), ElementsAre("cut-file"));
}

TEST(SavedDumps, ARingThatIsCutBetweenRowsIsPartialAndAShortHistoryIsNoted) {
  const auto poll = [](int rows, const std::string& line_end) {
    std::string text = "16666666" + line_end;
    for (Nanos time = kBoot; rows-- > 0; time += kVsync)
      text += fmt::format("{0}\t{0}\t{0}{1}", time, line_end);
    return text;
  };
  for (const std::string end : {"\n", "\r\n", "\r\r\n"}) {
    EXPECT_THAT(Analyzed(poll(127, end)).faults(), IsEmpty());
    EXPECT_THAT(Analyzed(poll(100, end)).faults(), ElementsAre("cut-file"));
    EXPECT_THAT(Analyzed(poll(127, end) + poll(9, end)).faults(), ElementsAre("cut-file"));
    EXPECT_THAT(Analyzed(poll(100, end) + end).faults(), IsEmpty());
    EXPECT_THAT(Analyzed(poll(64, end)).faults(), IsEmpty());
    EXPECT_THAT(Analyzed(poll(64, end)).text(), HasSubstr("has 64 rows"));
  }
}

TEST(SavedDumps, AGfxinfoThatIsCutInItsSummaryOrBeforeItsViewsIsPartial) {
  const std::string summary = summary_of(500, 0);
  const std::string start = summary.substr(0, summary.find("GPU HISTOGRAM"));
  EXPECT_THAT(Analyzed(start).faults(), IsEmpty());
  for (std::size_t end = summary.find("Janky"); end < summary.find("HISTOGRAM"); ++end)
    EXPECT_THAT(Analyzed(summary.substr(0, end)).faults(), ElementsAre("cut-file")) << end;
  EXPECT_THAT(Analyzed(start + "50th gpu percentile: 1").faults(), ElementsAre("cut-file"));
  const std::string one_window = boost::replace_first_copy(start, ": 500", ": 5") +
                                 "Pipeline=Skia (OpenGL)\n" + framestats_of(steady_frames(0, 5));
  EXPECT_THAT(Analyzed(one_window).faults(), ElementsAre("cut-file"));
  EXPECT_THAT(Analyzed(one_window + "View hierarchy:\n").faults(), IsEmpty());
}

TEST(Framestats, EveryLayoutGivesTheSameFrames) {
  for (const int columns : {14, 16, 17, 22, 23, 24}) {
    SCOPED_TRACE(columns);
    const Analyzed dump(summary_of(24, 2) + framestats_of(slow_layout(), columns));
    EXPECT_EQ(dump.app().name, "com.owl");
    EXPECT_EQ(dump["frames"], 24);
    EXPECT_EQ(dump["late"], 2);
    EXPECT_EQ(dump["total_frames"], 24);
    EXPECT_DOUBLE_EQ(dump["refresh_hz"], 100);
    EXPECT_EQ(dump["frame_time_max_ms"], 40);
    EXPECT_EQ(dump.why_not("dropped"), "no-frame-timeline");
    ASSERT_EQ(dump.app().incidents.size(), 1);
    const Incident& incident = dump.app().incidents[0];
    EXPECT_EQ(incident.frames, 2);
    EXPECT_EQ(incident.top().culprit.phase, UiPhase::kLayout);
    EXPECT_EQ(incident.lost, 30 * kMs);
    EXPECT_THAT(dump.faults(), IsEmpty());
  }
}

TEST(Framestats, ALateStartIsNotTakenForWork) {
  std::vector<DumpedFrame> frames = steady_frames(0, 20);
  frames.push_back({20, 0, 50 * kMs});
  const Analyzed dump(framestats_of(frames));
  EXPECT_EQ(dump.app().culprits.at(0).culprit.cause, Cause::kUnknown);
  EXPECT_EQ(dump.app().culprits.at(0).lost, 50 * kMs);
}

TEST(Framestats, OnlyTheCausesThatAreStagesCountAsChecked) {
  using enum Cause;
  const auto checked = [](const std::string& dump) {
    return causes_besides(Analyzed(dump).analysis.health.unchecked_causes);
  };
  EXPECT_THAT(checked(summary_of(500, 9)), IsEmpty());
  EXPECT_THAT(checked(framestats_of(slow_layout(), 16)),
              ElementsAre(kUiWork, kRenderWork, kTextureUpload, kBufferWait));
  EXPECT_THAT(checked(framestats_of(slow_layout(), 24)), testing::Contains(kGpu));
}

TEST(Framestats, AStillScreenIsNoJank) {
  std::vector<DumpedFrame> frames = steady_frames(0, 10);
  std::ranges::copy(steady_frames(300, 310), std::back_inserter(frames));
  const Analyzed dump(framestats_of(frames));
  EXPECT_DOUBLE_EQ(dump["fps"], 100);
  EXPECT_EQ(dump["jank"], 0);
}

TEST(Framestats, FirstSkippedAndUnfinishedFramesAreNotJudged) {
  const Analyzed dump(framestats_of({{0, 90 * kMs, 0, 1}, {10}, {11, 0, 0, 8}, {12, 0, 0, 0, false}}));
  EXPECT_EQ(dump["frames"], 4);
  EXPECT_EQ(dump["late"], 0);
  EXPECT_EQ(dump["unjudged"], 3);
  EXPECT_THAT(dump.csv(),
              HasSubstr("\n,,com.owl/com.owl.Main,1012,framestats,500120000000,,500130000000,,unknown,"));
}

TEST(Framestats, NoFrameTimeSpansFramesThatHadNothingToDraw) {
  std::vector<DumpedFrame> frames = steady_frames(0, 10);
  for (int vsync = 10; vsync < 25; ++vsync) frames.push_back({vsync, 0, 0, 8});
  for (const DumpedFrame& frame : steady_frames(25, 35)) frames.push_back(frame);
  const Analyzed dump(framestats_of(frames));
  EXPECT_EQ(dump["frame_time_max_ms"], 10);
  EXPECT_EQ(dump["jank"], 0);
}

TEST(Framestats, ABlankRowAmongTheFramesIsDamage) {
  std::vector<DumpedFrame> frames;
  for (int vsync = 0; vsync < 40; vsync += 2) frames.push_back({vsync, 12 * kMs});
  const Analyzed dump(boost::replace_first_copy(framestats_of(frames), ",1010,500100000000,", ",1010,0,"));
  EXPECT_THAT(dump.faults(), ElementsAre("damaged-data"));
  EXPECT_EQ(dump["frame_time_max_ms"], 20);
}

TEST(SavedDumps, TheTickOfAnAdaptivePanelIsNoRefreshRate) {
  std::string text = "4166666\n";
  for (Nanos row = 0; row < 127; ++row) text += fmt::format("{0}\t{0}\t{0}\n", kBoot + row * 8'333'333);
  const Analyzed dump(text);
  EXPECT_NEAR(dump["fps"], 120, 0.01);
  EXPECT_NE(dump.why_not("refresh_hz"), "");
}

TEST(Framestats, StrayMemoryInAnUnfinishedRowIsNoTime) {
  const Analyzed dump(
      boost::replace_all_copy(framestats_of(steady_frames(0, 9)), "500044500000", "288234774280274944"));
  EXPECT_EQ(dump["unjudged"], 1);
  EXPECT_EQ(dump["frozen"], 0);
  EXPECT_DOUBLE_EQ(dump["fps"], 100);
}

TEST(Framestats, WithoutAKnownRefreshRateOnlyThePlainCasesAreJudged) {
  const Analyzed dump(framestats_of({{0, 10 * kMs}, {100, 50 * kMs}}, 14));
  EXPECT_EQ(dump["late"], 1);
  EXPECT_EQ(dump["unjudged"], 1);
  EXPECT_NE(dump.why_not("refresh_hz"), "");
}

TEST(Framestats, WindowsAndProcessesStayApart) {
  const std::string text = summary_of(9000, 1, 1, "7 [com.android.systemui]") +
                           framestats_of(steady_frames(0, 9)) + summary_of(50, 2) +
                           framestats_of(steady_frames(0, 3)) +
                           framestats_of(steady_frames(0, 4), 23, "Dialog");
  const Analyzed dump(text);
  EXPECT_EQ(dump.app().pid, 42);
  EXPECT_EQ(dump["frames"], 7);
  EXPECT_EQ(dump["total_frames"], 50);
  EXPECT_EQ(Analyzed(text, {.app = "systemui"})["frames"], 9);
  EXPECT_THAT(refusal_of(text, {.app = "other"}), HasSubstr("has no app"));
  const Analyzed part(text, {.from = 20 * kMs});
  EXPECT_EQ(part["frames"], 3);
  EXPECT_NE(part.why_not("total_frames"), "");
}

TEST(Framestats, PollsCountEachFrameOnceAndAHoleIsPartial) {
  std::vector<DumpedFrame> first = steady_frames(0, 120);
  first.back().finished = false;
  const std::string polls =
      summary_of(120, 0) + framestats_of(first) + summary_of(200, 0) + framestats_of(steady_frames(80, 200));
  const Analyzed whole(polls);
  EXPECT_EQ(whole["frames"], 200);
  EXPECT_EQ(whole["unjudged"], 0);
  EXPECT_EQ(whole["total_frames"], 200);
  EXPECT_THAT(whole.faults(), IsEmpty());

  const std::string holed = polls + summary_of(420, 0) + framestats_of(steady_frames(300, 420));
  EXPECT_THAT(Analyzed(holed).faults(), ElementsAre("polls-apart"));
  EXPECT_EQ(Analyzed(holed)["frame_time_max_ms"], 10);
  EXPECT_THAT(Analyzed(holed, {.to = kSecond}).faults(), IsEmpty());
}

TEST(Framestats, ACutOrDamagedTableIsPartial) {
  const std::string text = framestats_of(steady_frames(0, 5));
  const Analyzed cut(text.substr(0, text.size() - 60));
  EXPECT_EQ(cut["frames"], 4);
  EXPECT_THAT(cut.faults(), ElementsAre("cut-file"));
  EXPECT_THAT(Analyzed(boost::replace_first_copy(text, ",1002,", ",1.0E+3,")).faults(),
              ElementsAre("damaged-data"));
}

TEST(Framestats, ARowIsNeverDroppedInSilence) {
  const std::string text = framestats_of(steady_frames(0, 5));
  EXPECT_THAT(Analyzed(boost::replace_first_copy(text, "0,1002,", "n/a,1002,")).faults(),
              ElementsAre("damaged-data"));
}

TEST(Gfxinfo, TotalsAreCountsWithoutFrameTimes) {
  const Analyzed dump(summary_of(200, 3));
  EXPECT_EQ(dump["frames"], 200);
  EXPECT_EQ(dump["late"], 3);
  EXPECT_EQ(dump["frozen"], 3);
  EXPECT_EQ(dump["janky_percent"], 1.5);
  EXPECT_EQ(dump["late_percent"], 1.5);
  EXPECT_EQ(dump["gfxinfo_p99_ms"], 800);
  for (const char* const name : {"fps", "jank", "frame_time_p50_ms", "frame_time_count"})
    EXPECT_EQ(dump.why_not(name), "no-frame-times");
  EXPECT_EQ(dump.why_not("missed_vsync"), "not-in-file");
  EXPECT_THAT(refusal_of(summary_of(200, 3), {.from = kSecond}), HasSubstr("has no times"));
  EXPECT_NE(Analyzed(summary_of(0, 0)).why_not("gfxinfo_p50_ms"), "");
}

TEST(Gfxinfo, TotalsAddUpAcrossAReset) {
  const Analyzed dump(summary_of(5, 5, 1) + summary_of(10, 10, 1) + summary_of(1990, 0, 2));
  EXPECT_EQ(dump["frames"], 2000);
  EXPECT_EQ(dump["late"], 10);
  EXPECT_EQ(dump["gfxinfo_p99_ms"], 5);
}

TEST(Gfxinfo, BeforeAndroid6TheProfileGivesDurations) {
  const Analyzed dump(
      "** Graphics info for pid 1 [com.owl] **\nProfile data in "
      "ms:\n\tcom.owl/Main/android.view.ViewRootImpl@1\n"
      "\tDraw\tProcess\tExecute\n\t1,50\t2,25\t0,25\n\t10.00\t5.00\t1.00\n"
      "\t1,50\t2,25\t0,25\n\t1,50\t2,25\t0,25\n\t10.00\t5.00\t1.00\n\t10.00\t5.00\t1.00\n");
  EXPECT_EQ(dump["frames"], 6);
  EXPECT_EQ(dump["frame_duration_p50_ms"], 10);
  EXPECT_NE(dump.why_not("late"), "");
}

std::vector<Nanos> presents_of(const std::vector<std::uint8_t>& vsyncs) {
  std::vector<Nanos> presents = {kBoot};
  for (const int count : vsyncs) presents.push_back(presents.back() + (1 + count) * kVsync);
  return presents;
}

RC_GTEST_PROP(Latency, OverlappingPollsGiveEachFrameOnce, ()) {
  const std::vector<Nanos> presents =
      presents_of(*rc::gen::container<std::vector<std::uint8_t>>(300, rc::gen::inRange<std::uint8_t>(0, 20)));
  std::string text;
  for (std::size_t shown = 0; shown < presents.size();) {
    shown = std::min<std::size_t>(presents.size(), shown + *rc::gen::resize(100, rc::gen::inRange(1, 127)));
    text += "$ adb shell dumpsys SurfaceFlinger --latency X\n" + latency_of(std::span(presents).first(shown));
  }
  const Analyzed dump(text);
  RC_ASSERT(
      std::ranges::equal(dump.app().frames, presents, {}, [](const Frame& frame) { return *frame.present; }));
  RC_ASSERT(dump["frame_time_count"] == 300);
  RC_ASSERT(dump.analysis.health.complete);
}

TEST(Latency, PollsThatDoNotMeetLeaveAGapAndNoLongFrame) {
  const std::vector<Nanos> presents = presents_of(std::vector<std::uint8_t>(399));
  const Analyzed dump(latency_of(std::span(presents).first(100)) + latency_of(presents));
  EXPECT_EQ(dump["frames"], 227);
  EXPECT_EQ(dump["frame_time_max_ms"], 10);
  EXPECT_EQ(dump.why_not("late"), "no-deadline");
  EXPECT_THAT(dump.faults(), ElementsAre("polls-apart"));
  EXPECT_THAT(dump.csv(), HasSubstr("\n,,,,latency,,500000000000,,500000000000,unknown,"));
}

TEST(Latency, TwoLayersAreNotMixed) {
  std::vector<Nanos> other = presents_of(std::vector<std::uint8_t>(20, 1));
  for (Nanos& time : other) time += kMs;
  const Analyzed dump(latency_of(presents_of(std::vector<std::uint8_t>(50))) + latency_of(other));
  ASSERT_EQ(dump.analysis.apps.size(), 2);
  EXPECT_DOUBLE_EQ(dump["fps"], 100);
  EXPECT_DOUBLE_EQ(*dump.analysis.apps[1].summary.pacing.fps, 50);
}

TEST(Dumps, OneWithoutFramesSaysWhy) {
  EXPECT_THAT(refusal_of(latency_of({})), HasSubstr("the layer has shown nothing"));
  EXPECT_THAT(refusal_of("16666666\r\n\r\n"), HasSubstr("no layer has the name"));
  EXPECT_THAT(refusal_of("No process found for: com.owl\n"), HasSubstr("the app was not running"));
  EXPECT_THAT(refusal_of("Current Battery Service state:\n  level: 5\n"),
              HasSubstr("dumpsys battery, which holds no frames"));
  EXPECT_THAT(refusal_of("1 2 3\n4 5 6\n"), HasSubstr("is not a trace"));
}

constexpr std::string_view kBenchmarks =
    R"({"context": {"build": {"fingerprint": "owl/1", "version": {"sdk": 34}}, "cpuLocked": false},
 "benchmarks": [
  {"name": "scroll", "className": "com.owl.Feed", "params": {"mode": "Full"}, "thermalThrottleSleepSeconds": 90,
   "metrics": {"frameCount": {"runs": [2, 3]}},
   "sampledMetrics": {"frameOverrunMs": {"runs": [[-4, 6], [-3, -2, -1]]}}},
  {"name": "start", "className": "com.owl.Launch", "metrics": {"timeToInitialDisplayMs": {"runs": [300, 500, 320]}}}]})";

TEST(Macrobenchmark, EachBenchmarkIsAnAppWithItsIterations) {
  const Analyzed scroll(kBenchmarks);
  EXPECT_EQ(scroll.app().name, "Feed.scroll[mode=Full]");
  EXPECT_EQ(scroll["frames"], 5);
  EXPECT_EQ(scroll["late"], 1);
  EXPECT_EQ(scroll["overrun_p50_ms"], -2);
  EXPECT_EQ(scroll["frame_overrun_ms_p50"], -2);
  EXPECT_EQ(*value_in(scroll.app().iterations.at(0), "late_percent"), 50);
  EXPECT_EQ(scroll.trace.capture.conditions.at("cpu_locked"), "false");
  EXPECT_THAT(scroll.text(), HasSubstr("waited 90 s"));

  const Analyzed start(kBenchmarks, {.app = "start"});
  EXPECT_EQ(start["time_to_initial_display_ms"], 320);
  EXPECT_EQ(start.app().iterations.size(), 3);
  EXPECT_NE(start.why_not("frames"), "");
  EXPECT_THAT(start.text(), HasSubstr("300.0 to 500.0"));
  EXPECT_THAT(start.text(), Not(HasSubstr("FPS")));
}

TEST(Macrobenchmark, RefusesWhatIsNotWhole) {
  const std::string text(kBenchmarks);
  EXPECT_THAT(refusal_of(text.substr(0, text.find("[300") + 3)), HasSubstr("cut off"));
  EXPECT_THAT(refusal_of(text + "\n" + text), HasSubstr("a second one follows"));
  EXPECT_THAT(refusal_of(boost::replace_first_copy(text, "300", "\"300\"")), HasSubstr("is not a number"));
  EXPECT_THAT(refusal_of(boost::replace_first_copy(text, "300", "3 00")), HasSubstr("fails in line 6"));
  EXPECT_THAT(refusal_of("{\"benchmarks\": " + std::string(100'000, '[')), HasSubstr("cut off"));
}

std::vector<std::string> samples() {
  return {summary_of(500, 9) + framestats_of(slow_layout()), framestats_of(slow_layout(), 14),
          latency_of(presents_of({0, 0, 0, 12, 0})), std::string(kBenchmarks)};
}

TEST(Dumps, ReadTheSameHoweverTheyWereSaved) {
  for (const std::string& clean : samples()) {
    const std::string windows =
        "PS C:\\{x}> adb shell dumpsys\r\n" + boost::replace_all_copy(clean, "\n", "\r\r\n");
    std::string utf16 = "\xff\xfe";
    for (const char c : windows) utf16 += {c, '\0'};
    for (const std::string& saved : {windows, utf16, boost::replace_all_copy(clean, "\n", "\r"),
                                     "\xef\xbb\xbf" + clean, "\n\n" + clean + "\n$ "})
      EXPECT_EQ(Analyzed(saved).json(), Analyzed(clean).json());
  }
  const std::string totals = summary_of(500, 9);
  EXPECT_EQ(Analyzed(boost::replace_all_copy(totals, " ", "\xc2\xa0")).json(), Analyzed(totals).json());
  const std::string table = framestats_of(slow_layout());
  EXPECT_EQ(Analyzed(boost::replace_all_copy(table, ",", ";")).json(), Analyzed(table).json());
}

RC_GTEST_PROP(Dumps, ChangedNumbersAndCutsGiveAResultOrAnError,
              (const std::vector<std::pair<unsigned, std::int64_t>>& changes)) {
  std::string text = *rc::gen::elementOf(samples());
  for (const auto& [place, number] : changes) {
    const std::size_t from = text.find_first_of("0123456789", place % text.size());
    if (from == std::string::npos) continue;
    text.replace(from, text.find_first_not_of("0123456789", from) - from,
                 std::to_string(number / (1 + place % 9)));
  }
  RC_ASSERT(!refusal_of(text).empty());
  RC_ASSERT(!refusal_of(text.substr(0, *rc::gen::inRange<std::size_t>(0, text.size()))).empty());
}

Analyzed real_dump(const std::string& name, const AnalysisOptions& options = {}) {
  return Analyzed(capture("android/dumpsys/" + name + ".txt"), options);
}

TEST(RealDumps, Totals) {
  SKIP_WITHOUT_SHARED();
  for (const auto& [name, frames, janky, p90] :
       std::vector<std::tuple<std::string, int, int, int>>{{"a6_gfxinfo", 3, 2, 101},
                                                           {"a7_gfxinfo", 24, 14, 65},
                                                           {"a9_gfxinfo", 43, 7, 69},
                                                           {"gfxinfo_react_native_feed", 35360, 23595, 48},
                                                           {"gfxinfo_with_legacy_jank", 21, 4, 57},
                                                           {"t865_a14_gfxinfo", 375, 60, 150},
                                                           {"t865_a14_device_report", 379, 64, 150}}) {
    SCOPED_TRACE(name);
    const Analyzed dump = real_dump(name);
    EXPECT_EQ(dump["total_frames"], frames);
    EXPECT_EQ(dump["janky_frames"], janky);
    EXPECT_EQ(dump["gfxinfo_p90_ms"], p90);
    EXPECT_EQ(dump.analysis.health.complete, dump.app().frames.empty());
  }
  EXPECT_EQ(real_dump("gfxinfo_with_legacy_jank")["janky_frames_legacy"], 16);
  EXPECT_EQ(real_dump("pre_a5_gfxinfo")["frames"], 191);
}

TEST(RealDumps, TheHistogramGivesThePrintedPercentiles) {
  SKIP_WITHOUT_SHARED();
  for (const std::string name :
       {"a7_gfxinfo", "a9_gfxinfo", "gfxinfo_react_native_feed", "t865_a14_gfxinfo"}) {
    const std::string text = capture("android/dumpsys/" + name + ".txt");
    EXPECT_EQ(Analyzed(boost::replace_all_copy(text, "th percentile", "")).json(), Analyzed(text).json());
  }
}

TEST(RealDumps, Framestats) {
  SKIP_WITHOUT_SHARED();
  for (const auto& [name, frames, late, unjudged] : std::vector<std::tuple<std::string, int, int, int>>{
           {"excerpt_framestats_14col", 3, 2, 1},
           {"excerpt_framestats_16col", 20, 8, 0},
           {"excerpt_t865_a14_framestats_3_windows", 267, 27, 10},
           {"framestats_23col_bom", 120, 10, 0},
           {"framestats_23col_utf16_crlf", 120, 10, 0},
           {"framestats_24col_powershell_utf16", 1, 0, 0},
           {"t865_a14_framestats_23col", 2, 1, 1}}) {
    SCOPED_TRACE(name);
    const Analyzed dump = real_dump(name);
    EXPECT_EQ(dump["frames"], frames);
    EXPECT_EQ(dump["late"], late);
    EXPECT_EQ(dump["unjudged"], unjudged);
    const bool has_few_rows = dump.why_not("total_frames").empty() && dump["total_frames"] > 2 * frames;
    EXPECT_EQ(dump.faults(),
              has_few_rows ? std::vector<std::string>{"few-rows"} : std::vector<std::string>());
  }
  EXPECT_NEAR(real_dump("framestats_23col_bom")["refresh_hz"], 120, 0.5);
  EXPECT_NEAR(real_dump("excerpt_framestats_16col")["refresh_hz"], 60, 0.1);
  std::size_t rows = 0;
  const Analyzed all = real_dump("t865_a14_gfxinfo_all_processes");
  for (const App& app : all.analysis.apps) rows += app.frames.size();
  EXPECT_EQ(rows, 1091);
  // The phone had been up for less than this.
  EXPECT_LT(all.trace.span.end, kSecond * 8 * 3600);
  EXPECT_EQ(real_dump("t865_a14_gfxinfo_all_processes", {.app = "1955"})["total_frames"], 3463);
}

TEST(RealDumps, Latency) {
  SKIP_WITHOUT_SHARED();
  for (const auto& [name, frames, fps] : std::vector<std::tuple<std::string, int, double>>{
           {"excerpt_pixel5_a14_sf_latency_60hz", 126, 39.8666},
           {"excerpt_sf_latency_120hz_partly_filled", 38, 43.3118},
           {"sf_latency_60hz_pending", 126, 58.9622}}) {
    SCOPED_TRACE(name);
    EXPECT_EQ(real_dump(name)["frames"], frames);
    EXPECT_NEAR(real_dump(name)["fps"], fps, 1e-4);
  }
  EXPECT_EQ(real_dump("surfaceflinger_latency_unresponsive")["frames"], 3);
  EXPECT_NE(real_dump("surfaceflinger_latency_unresponsive").why_not("fps"), "");
}

TEST(RealDumps, PerfDogsFramesGivePerfDogsCounts) {
  SKIP_WITHOUT_SHARED();
  const Analyzed dump(capture("android/perfdog/iphonex_ballking_as_latency.txt"));
  EXPECT_EQ(dump["frame_time_count"], 1620);
  EXPECT_EQ(dump["jank"], 2);
  EXPECT_EQ(dump["big_jank"], 2);
  EXPECT_NEAR(1000 / dump["fps"], 34.3, 0.05);
}

TEST(RealDumps, MacrobenchmarksOwnPercentiles) {
  SKIP_WITHOUT_SHARED();
  const Analyzed before(capture("android/macrobenchmark/firetv_a11_scroll_before_benchmarkData.json"));
  const Analyzed after(capture("android/macrobenchmark/firetv_a11_scroll_after_benchmarkData.json"));
  EXPECT_EQ(before["frames"], 4762);
  EXPECT_NEAR(before["frame_duration_cpu_ms_p50"], 16.610615, 1e-9);
  EXPECT_NEAR(after["frame_duration_cpu_ms_p99"], 73.23075011, 1e-9);
  EXPECT_EQ(after["memory_heap_size_max_kb"], 34922);
  EXPECT_EQ(after.app().iterations.size(), 5);
  EXPECT_EQ(after.why_not("late"), "no-deadline");
}

TEST(RealDumps, EachOfTheRestSaysThatItHoldsNoFrames) {
  SKIP_WITHOUT_SHARED();
  for (const auto& entry : std::filesystem::directory_iterator(shared_path("captures/android/dumpsys"))) {
    const std::string name = entry.path().stem();
    const bool has_frames = name != "a5_gfxinfo" && name != "sf_latency_all_zeros" &&
                            (boost::contains(name, "gfxinfo") || boost::contains(name, "framestats") ||
                             boost::contains(name, "latency") || name.ends_with("device_report"));
    EXPECT_THAT(refusal_of(read_file(entry)), HasSubstr(has_frames ? "accepted" : "holds no frames")) << name;
  }
}

}  // namespace
}  // namespace frameowl::test
