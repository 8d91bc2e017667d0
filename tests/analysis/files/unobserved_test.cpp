#include "tests/analysis/files/taken.h"

namespace frameowl::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::StartsWith;

constexpr Nanos kMs = kMillisecond;
constexpr const char* kGame = "SurfaceView[com.owl/Main]#1";
constexpr const char* kWindow = "com.owl/Main#1";

TEST(Unobserved, ARunThatIsNotWholeOrFailedIsPartial) {
  const auto faults_of = [](const std::function<void(Taken&)>& spoil, const AnalysisOptions& options = {}) {
    Taken taken(10);
    spoil(taken);
    return taken.analyzed(options).faults();
  };
  const auto unplug = [](Taken& taken) {
    taken.marks = {{5 * kSecond, "disconnected"}, {7 * kSecond, "reconnected"}};
  };
  const auto kill = [](Taken& taken) { taken.info.state = RecordingInfo::State::kInterrupted; };
  EXPECT_THAT(faults_of(unplug), ElementsAre("disconnected"));
  EXPECT_THAT(faults_of(unplug, {.from = 7 * kSecond}), IsEmpty());
  EXPECT_THAT(faults_of([](Taken& taken) { taken.add("app.cpu.usage", Measured::missing("not-running")); }),
              ElementsAre("app-not-running"));
  const auto quit = [](Taken& taken) {
    taken.info.planned_duration = 10 * kSecond;
    taken.marks = {{8 * kSecond, "exit"}};
  };
  EXPECT_THAT(faults_of(quit), ElementsAre("app-ended"));
  EXPECT_THAT(faults_of(quit, {.to = 7 * kSecond}), IsEmpty());
  EXPECT_THAT(faults_of(kill), ElementsAre("interrupted"));
  EXPECT_THAT(faults_of(kill, {.to = 5 * kSecond}), IsEmpty());
  EXPECT_THAT(faults_of([](Taken& taken) { taken.info.state = RecordingInfo::State::kRunning; }),
              ElementsAre("still-running"));
  EXPECT_THAT(faults_of([](Taken& taken) { taken.info.failures = {"exit 1"}; }), ElementsAre("failed-run"));
  EXPECT_THAT(faults_of([](Taken& taken) { taken.marks = {{10'500 * kMs, Mark::kCrash}}; }),
              ElementsAre("crash"));
  EXPECT_THAT(faults_of([](Taken& taken) { taken.add("frame.fps", Measured::missing("events-lost")); }),
              ElementsAre("frames-lost"));
  EXPECT_THAT(
      faults_of([](Taken& taken) { taken.marks = {{kSecond, "background"}, {2 * kSecond, "restart"}}; }),
      IsEmpty());
  EXPECT_THAT(Taken(0).analyzed().text(), StartsWith("PARTIAL"));
}

TEST(Unobserved, AnAndroidRunWithoutAnyFramesIsPartialAsRecordSays) {
  for (const char* const reason : {"unsupported", "no-layer"}) {
    Taken taken(5, "android");
    taken.add("frame.fps", [=](int tick) { return Measured::missing(tick < 3 ? reason : "not-foreground"); });
    EXPECT_THAT(taken.analyzed().faults(), testing::Contains("no-app-frames")) << reason;
  }
}

// Of 20 s, whose seconds from 5 to `until` have that reason. A tick tells of the second before its own.
Taken with_gap(std::string_view reason, int until = 8) {
  Taken taken(20, "android");
  taken.add("frame.fps",
            [=](int tick) { return tick > 6 && tick <= until + 1 ? Measured::missing(reason) : 10; });
  taken.draw(100 * kMs, 5 * kSecond);
  taken.frames.push_back({until * kSecond});
  taken.draw(100 * kMs, 20 * kSecond);
  return taken;
}

TEST(Unobserved, AnyReasonThatIsNoExcuseLeavesAGap) {
  for (const auto& [reason, kind] :
       std::map<std::string_view, std::string_view>{{"stale", "no-answer"},
                                                    {"events-lost", "frames-lost"},
                                                    {"undecoded", "source-failed"},
                                                    {"no-layer", "source-failed"},
                                                    {"of-a-later-release", "source-failed"}}) {
    const Analyzed run = with_gap(reason).analyzed();
    EXPECT_THAT(run.faults(), ElementsAre(kind));
    EXPECT_THAT(run.analysis.health.of_frames()->unseen,
                ElementsAre(Gap{{5 * kSecond + 1, 8 * kSecond}, kind}));
    EXPECT_THAT(with_gap(reason).analyzed({.from = 8 * kSecond}).faults(), IsEmpty());
  }
  for (const char* const excuse : {"not-foreground", "not-running", "warmup"})
    EXPECT_THAT(with_gap(excuse).analyzed().faults(), IsEmpty()) << excuse;
  EXPECT_THAT(with_gap("warmup", 15).analyzed().faults(), ElementsAre("no-answer"));
}

TEST(Unobserved, FramesThatCameTooLateForTheirTickAreStillSeen) {
  Taken taken = with_gap("stale");
  taken.frames.clear();
  taken.draw(100 * kMs, 20 * kSecond);
  const Analyzed run = taken.analyzed();
  EXPECT_THAT(run.faults(), IsEmpty());
  EXPECT_EQ(run.analysis.recording->whole.find("android.frame.fps")->coverage(), 1);
}

TEST(Unobserved, APauseShowsWithoutFramesToo) {
  Taken taken(10);
  taken.add("app.cpu.usage", [](int tick) { return tick > 3 && tick < 7 ? Measured::missing("stale") : 5; });
  EXPECT_THAT(taken.analyzed().faults(), ElementsAre("no-answer"));
  // One slow source spoils only its own series.
  taken.add("app.threads", 9);
  const Analyzed run = taken.analyzed();
  EXPECT_THAT(run.faults(), IsEmpty());
  EXPECT_EQ(run.analysis.recording->whole.find("ios.app.cpu.usage")->observed.unseen_length(), 3 * kSecond);
}

TEST(Unobserved, TheEndIsMissedIfThePhoneFellSilentOrTheRunWasCutShort) {
  Taken taken(10, "android");
  taken.add("frame.fps", 10);
  taken.draw(100 * kMs, 9300 * kMs);
  taken.info.frames_known_until = 9300 * kMs;
  EXPECT_THAT(taken.analyzed().faults(), ElementsAre("no-answer"));
  taken.draw(100 * kMs, 9950 * kMs);
  taken.info.frames_known_until = 9950 * kMs;
  EXPECT_THAT(taken.analyzed().faults(), IsEmpty());
  taken.ticks.push_back(11 * kSecond);
  EXPECT_THAT(taken.analyzed().faults(), IsEmpty()) << "a closing tick with samples";
  taken.ticks.pop_back();
  taken.info.planned_duration = 30 * kSecond;
  const Analyzed cancelled = taken.analyzed();
  EXPECT_THAT(cancelled.faults(), ElementsAre("ended-early"));
  EXPECT_EQ(cancelled.analysis.health.of_frames()->unseen_length(), 20 * kSecond);
  EXPECT_THAT(cancelled.text(), HasSubstr("after 10.0 s of the 30 s"));
}

TEST(Unobserved, ARateWeighsAsMuchAsTheTimeThatItMeasures) {
  Taken taken(10, "android");
  taken.add("app.network.receive_rate", [](int tick) {
    return tick > 2 && tick < 7 ? Measured::missing("stale") : tick == 7 ? 20 : 0;
  });
  EXPECT_EQ(taken.analyzed()["android.app.network.receive_rate"], 10);
  EXPECT_TRUE(taken.analyzed().analysis.recording->whole.series[0].observed.is_whole());
}

struct Still {
  Interval span;
  Measured cpu;
  // Empty for an iPhone's display.
  std::string layer = kWindow;
  // The engine gave the frame after it a frame time.
  bool is_timed = false;
  AnalysisOptions options;
};

// The first note on 20 s in which the app draws but for a still stretch.
std::string note_on(const Still& still) {
  Taken taken(20, still.layer.empty() ? "ios" : "android");
  taken.add("frame.fps", 10);
  taken.add("app.cpu.usage", still.cpu);
  taken.info.frames_known_until = 19'950 * kMs;
  if (!still.layer.empty()) taken.marks = {{0, "layer", still.layer}};
  if (still.span.start > 0) taken.draw(100 * kMs, still.span.start);
  if (still.span.end < 20 * kSecond) {
    taken.frames.push_back(
        {still.span.end, still.is_timed ? std::optional(still.span.length()) : std::nullopt});
    taken.draw(100 * kMs, 20 * kSecond);
  }
  const Analyzed run = taken.analyzed(still.options);
  const Health& health = run.analysis.health;
  std::string kind = health.problems.empty() ? "" : health.problems[0].kind;
  EXPECT_TRUE(health.complete);
  EXPECT_EQ(!health.possible_freezes.empty(), kind == kPossibleFreeze);
  EXPECT_EQ(run.text().find("POSSIBLE FREEZE") != std::string::npos, kind == kPossibleFreeze);
  return kind;
}

constexpr Interval kStart = {0, 6 * kSecond};
constexpr Interval kMiddle = {6 * kSecond, 14 * kSecond};
constexpr Interval kEnd = {6 * kSecond, 20 * kSecond};
constexpr Interval kAll = {0, 20 * kSecond};

TEST(Stillness, AWindowRestsIfItsAppIsIdleOrItsRendererWas) {
  for (const Interval open : {kStart, kEnd, kAll}) {
    EXPECT_EQ(note_on({open, 35}), kPossibleFreeze);
    EXPECT_EQ(note_on({open, Measured::missing("unsupported")}), kPossibleFreeze);
    EXPECT_EQ(note_on({open, 2}), kStillScreen);
  }
  EXPECT_EQ(note_on({{0, 2 * kSecond}, Measured::missing("warmup")}), "");
  EXPECT_EQ(note_on({{18'500 * kMs, 20 * kSecond}, 35}), kPossibleFreeze);
  EXPECT_EQ(note_on({{19'200 * kMs, 20 * kSecond}, 35}), "");
  EXPECT_EQ(note_on({kMiddle, 35}), kStillScreen);
}

TEST(Stillness, AQuietMomentExcusesNeitherABusyHangNorALaterStop) {
  const auto freezes = [](const char* platform, const std::function<Measured(int)>& cpu) {
    Taken taken(20, platform);
    taken.add("frame.fps", 10);
    taken.add("app.cpu.usage", cpu);
    taken.info.frames_known_until = 19'950 * kMs;
    taken.draw(3 * kSecond, 6 * kSecond);
    return taken.analyzed().analysis.health.possible_freezes.size();
  };
  EXPECT_EQ(freezes("android", [](int tick) { return tick > 9 ? 100 : 2; }), 1U);
  EXPECT_EQ(freezes("android", [](int tick) { return tick == 9 ? 100 : 2; }), 0U);
  EXPECT_EQ(freezes("ios", [](int /*tick*/) { return 2; }), 1U);
}

TEST(Stillness, AnIdleCpuDoesNotExcuseAGame) {
  for (const char* const layer : {kGame, ""}) {
    EXPECT_EQ(note_on({kEnd, 2, layer}), kPossibleFreeze);
    // An iPhone's engine leaves out a frame time only where the phone showed a rest.
    EXPECT_EQ(note_on({kMiddle, 2, layer}), layer == kGame ? kPossibleFreeze : kStillScreen);
    EXPECT_EQ(note_on({{19 * kSecond, 20 * kSecond}, 2, layer}), kPossibleFreeze);
    EXPECT_EQ(note_on({kAll, 2, layer}), kStillScreen);
  }
}

TEST(Stillness, ALongFrameCountsWhereItWasShownAndARangeInsideItSaysSo) {
  EXPECT_EQ(note_on({kMiddle, 2, kWindow, true}), "");
  EXPECT_EQ(note_on({kMiddle, 2, kWindow, true, {.from = 10 * kSecond}}), "");
  EXPECT_EQ(note_on({kMiddle, 2, kWindow, true, {.to = 10 * kSecond}}), kPossibleFreeze);
  EXPECT_EQ(note_on({kMiddle, 2, kWindow, true, {.to = 6200 * kMs}}), "ends-in-long-frame");
  EXPECT_EQ(note_on({kMiddle, 35, kWindow, false, {.to = 10 * kSecond}}), kStillScreen);
}

}  // namespace
}  // namespace frameowl::test
