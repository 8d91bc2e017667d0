#include <fmt/format.h>
#include <gmock/gmock.h>

#include "app/record/run_watch.h"
#include "base/text.h"
#include "sim/android/dumps/dumps.h"
#include "tests/devices/android/live/stored.h"

// What Android's source says that a real phone does.
namespace frameowl::devices::android {
namespace {

using testing::Contains;
using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::StartsWith;

// By how each begins. docs/android-metrics.md gives the cost of each.
constexpr std::string_view kHarmless[] = {"cat /proc/",
                                          "dumpsys -t 2 graphicsstats",
                                          "dumpsys SurfaceFlinger --frametimeline -all",
                                          "dumpsys SurfaceFlinger --latency ",
                                          "dumpsys SurfaceFlinger --list",
                                          "dumpsys activity exit-info ",
                                          "dumpsys battery",
                                          "dumpsys gpu --gpumem",
                                          "dumpsys gpu --gpuwork",
                                          "dumpsys netstats",
                                          "dumpsys thermalservice",
                                          "echo ",
                                          "grep ",
                                          "logcat -d -b events ",
                                          "ps -A ",
                                          "sh"};

std::vector<Nanos> frame_times_of(const test::Recorded& out) {
  std::vector<Nanos> times;
  for (const Present& frame : out.frames()) {
    if (frame.frame_time) times.push_back(*frame.frame_time);
  }
  return times;
}

Measured tally_of(const frameowl::Run& run, const std::string& name) {
  const auto found = std::ranges::find(run.tallies, name, &Tally::name);
  return found == run.tallies.end() ? Measured() : Measured(found->values.at(0));
}

TEST(RealPhone, TheDefaultRecordingRunsOnlyHarmlessCommands) {
  const std::pair<const char*, const char*> phones[] = {{"9", "ready"},
                                                        {"11", "ready"},
                                                        {"12", "ready"},
                                                        {"14", "no-layer-list"},
                                                        {"16", "short-frame-history"}};
  for (const auto& [os, state] : phones) {
    Session session(os,
                    fmt::format("state = '{}'\nstep = [{{at = 6.5, fps = 0}}, {{at = 7, fps = 60}}]", state),
                    {"default"});
    EXPECT_EQ(session.record(13).sum("frame.jank"), 3) << os;
    int locks = 0;
    for (const std::vector<std::string>& words : session.commands_while_measuring()) {
      const std::string command = fmt::format("{}", fmt::join(words, " "));
      if (command == "dumpsys activity activities") {
        ++locks;
        continue;
      }
      EXPECT_EQ(sim::android::harm_of(std::stoi(os), words), "") << command;
      EXPECT_TRUE(std::ranges::any_of(kHarmless, [&](auto start) { return command.starts_with(start); }))
          << command;
    }
    // It is asked whether the app is in front at the start, and not again until something changes.
    EXPECT_LE(locks, 3) << os;
  }
}

TEST(RealPhone, WhatDisturbsItIsReadOnlyOnRequestAndWarnedOf) {
  Session session("14", "smooth", {"default", "*.pss", "*.overrun"});
  EXPECT_THAT(session.record(2).values("app.memory.pss"), testing::Not(IsEmpty()));
  EXPECT_THAT(session.subject.warnings,
              testing::IsSupersetOf({HasSubstr("Reading PSS thaws"), HasSubstr("UI thread")}));
}

TEST(RealPhone, TheScreenGoingOffIsSeenWithoutAskingAllTheTime) {
  Session session("14", "step = [{at = 6, state = 'screen-off'}]", {"android.app.state"});
  const test::Recorded& out = session.record(8);
  EXPECT_EQ(out.at(5, "app.state"), "8");
  EXPECT_EQ(out.at(7, "app.state"), "4");
}

TEST(RealPhone, FrameTimelineGivesTheFramesWhereNoLayerIsListed) {
  for (const std::string scenario : {"jank_every = 3", "surface_view = 1\nrefresh_hz = 120",
                                     "step = [{at = 4, fps = 0}, {at = 5, fps = 60}]"}) {
    Session usual("14", scenario, {"android.frame.fps"});
    Session unlisted("14", "state = 'no-layer-list'\n" + scenario, {"android.frame.fps"});
    const std::vector<Nanos> truth = frame_times_of(usual.record(7));
    const std::vector<Nanos> found = frame_times_of(unlisted.record(7));
    ASSERT_EQ(found.size(), truth.size()) << scenario;
    for (std::size_t i = 0; i < truth.size(); ++i) ASSERT_NEAR(to_ms(found[i]), to_ms(truth[i]), 0.03) << i;
    EXPECT_THAT(unlisted.subject.warnings, IsEmpty());
    for (const RawEvent& event : unlisted.out.events)
      EXPECT_FALSE(contains(event.value["text"].text(), "StatusBar"));
  }
}

TEST(RealPhone, ARunWithoutAFrameSourceSaysSoAndFallsShort) {
  Session session("14", "no-frame-source", {"android.frame.*jank", "android.app.cpu.usage"});
  recorder::RunWatch watch;
  for (const Tick& tick : session.record(3).ticks) watch.see(tick);
  EXPECT_THAT(session.subject.warnings, ElementsAre(StartsWith("Frames will be missing")));
  EXPECT_EQ(session.out.at(3, "frame.jank"), "unsupported");
  ASSERT_EQ(watch.shortfalls({}).size(), 1);
  EXPECT_THAT(watch.shortfalls({})[0].english(), HasSubstr("no frames"));
}

TEST(RealPhone, AnAdaptivePanelsTickIsNotItsRefreshRate) {
  Session session("15", "state = 'adaptive-refresh'\nrefresh_hz = 120", {"*.frame.jank", "*refresh_rate"});
  const test::Recorded& out = session.record(5);
  EXPECT_THAT(out.values("device.display.refresh_rate"), Each(testing::DoubleNear(120, 0.01)));
  EXPECT_EQ(out.sum("frame.jank"), 1);
}

TEST(RealPhone, TheLayerThatDrawsIsFoundAmongManyInAnyOrder) {
  for (const char* os : {"12", "15"}) {
    Session session(os, "many-layers", {"android.frame.fps"});
    session.wait(100 * kMillisecond);
    const test::Recorded& out = session.record(3);
    EXPECT_NEAR(std::stod(out.at(3, "frame.fps")), 60, 1) << os;
    EXPECT_THAT(out.marks(), ElementsAre(HasSubstr("MainActivity"))) << os;
  }
}

TEST(AroundTheFrames, PssIsReadBeforeAndAfter) {
  Session session("13", "leak_mb_per_s = 10", {"default"});
  const frameowl::Run run = stored_run(session, 4);
  EXPECT_NEAR(*tally_of(run, "pss_before_mib"), 180, 0.1);
  EXPECT_NEAR(*tally_of(run, "pss_after_mib"), 220, 3);
  EXPECT_FALSE(tally_of(run, "time_to_initial_display_ms"));
  EXPECT_THAT(run.marks, ElementsAre(testing::Field(&Mark::kind, "layer")));
}

TEST(AroundTheFrames, ALaunchHasItsTime) {
  for (const char* os : {"9", "10", "14"}) {
    Session session(os, "not-running", {"android.frame.fps"});
    session.options.launch = true;
    session.wait(kSecond);
    EXPECT_EQ(*tally_of(stored_run(session, 3), "time_to_initial_display_ms"), sim::android::kLaunchMs) << os;
  }
}

TEST(AroundTheFrames, TheLogHasEachOfTheAppsOwnLinesOnceAtItsTime) {
  Session session("14", "jank_every = 2\njank_ms = 150", {"android.frame.fps"});
  session.options.log = true;
  const frameowl::Run run = stored_run(session, 7);
  ASSERT_EQ(run.log.size(), 3);
  for (std::size_t i = 0; i < run.log.size(); ++i) {
    EXPECT_NEAR(to_seconds(run.log[i].time), 2.0 * static_cast<double>(i + 1), 0.001);
    EXPECT_EQ(run.log[i].priority, 5);
    EXPECT_EQ(run.strings[run.log[i].tag], "Owl");
    EXPECT_EQ(run.strings[run.log[i].text], "Waited 150 ms for <b>data</b>");
  }
  for (const RawEvent& event : session.out.events)
    EXPECT_FALSE(contains(event.value["text"].text(), "Owl Nest"));
}

TEST(AroundTheFrames, AProcessThatEndsIsGivenAndroidsReasonOnce) {
  Session session("12", "step = [{at = 2, app = 'stopped'}, {at = 4, app = 'foreground'}]",
                  {"android.app.state"});
  EXPECT_THAT(session.record(7).marks(), Contains(StartsWith("exit-reason")).Times(1));
  EXPECT_THAT(session.out.marks(), Contains(HasSubstr("process 1001: USER REQUESTED, FORCE STOP")));
}

TEST(AroundTheFrames, GpuTimeIsTheAppsOwnAndMissingWhereNoDriverCounts) {
  Session counted("14", "jank_every = 0", {"android.app.gpu.time"});
  EXPECT_NEAR(counted.record(7).mean("app.gpu.time"), 400, 1);
  for (const char* os : {"12", "13"}) {
    Session uncounted(os, "smooth", {"android.app.gpu.time"});
    EXPECT_EQ(uncounted.record(7).at(7, "app.gpu.time"), "unsupported") << os;
  }
}

TEST(AroundTheFrames, TheCompileStateIsAConditionOfTheRun) {
  for (const char* os : {"8", "14"}) {
    Session session(os, "not-compiled", {"android.app.state"});
    EXPECT_THAT(stored_run(session, 1).capture.conditions,
                ElementsAre(testing::Pair("compile state", "verify")))
        << os;
  }
}

}  // namespace
}  // namespace frameowl::devices::android
