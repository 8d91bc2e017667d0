#include <gmock/gmock.h>

#include "tests/devices/android/live/stored.h"

namespace frameowl::devices::android {
namespace {

const std::vector<std::string> kFramesAndCpu = {"android.frame.fps", "android.frame.jank",
                                                "android.app.cpu.usage"};

TEST(Faults, JanksWhileThisComputerIsPausedAreUnseenAndNotAbsent) {
  Session phone("14",
                "jank_every = 0\nstep = [{at = 4, jank_every = 1, jank_ms = 300}, {at = 8, jank_every = 0}]",
                kFramesAndCpu);
  phone.host_pause = {3 * kSecond, 12 * kSecond};
  const Analysis analysis = analyze_session(phone, 16);
  EXPECT_EQ(*analysis.apps[0].summary.pacing.jank, 0);
  EXPECT_FALSE(analysis.health.complete);
  const std::vector<Gap>& unseen = analysis.health.of_frames()->unseen;
  ASSERT_FALSE(unseen.empty());
  EXPECT_LT(unseen.front().span.start, 4 * kSecond);
  EXPECT_GT(unseen.back().span.end, 8 * kSecond);
}

TEST(Faults, ARunThatIsCancelledEndedEarly) {
  Session phone("14", "jank_every = 0", kFramesAndCpu);
  const Health health = analyze_session(phone, 4, 30).health;
  EXPECT_FALSE(health.complete);
  EXPECT_EQ(health.problems.at(0).kind, "ended-early");
}

TEST(Faults, TrafficDuringOneSlowReplyKeepsItsWeight) {
  Session phone(
      "14",
      "network_kb_per_s = 0\nstep = [{at = 5, network_kb_per_s = 122880}, {at = 6, network_kb_per_s = 0}]",
      {"android.device.network.receive_rate"});
  phone.host_pause = {3 * kSecond, 10 * kSecond};
  const Analysis analysis = analyze_session(phone, 20);
  EXPECT_NEAR(*analysis.recording->whole.series.at(0).value / (1 << 20), 6, 0.4);
}

TEST(Faults, ADeadlockedGameMayBeFrozenButAStillScreenIsWhole) {
  Session game("14", "surface_view = 1\njank_every = 0\nstep = [{at = 3, fps = 0, cpu = 1}]", kFramesAndCpu);
  const std::vector<Interval> freezes = analyze_session(game, 8).health.possible_freezes;
  ASSERT_EQ(freezes.size(), 1);
  EXPECT_NEAR(to_seconds(freezes[0].length()), 5, 0.3);

  Session still("14", "fps = 0\ncpu = 2", kFramesAndCpu);
  const Analysis analysis = analyze_session(still, 8);
  EXPECT_TRUE(analysis.health.complete);
  EXPECT_THAT(analysis.health.possible_freezes, testing::IsEmpty());
  EXPECT_EQ(*analysis.apps[0].summary.pacing.jank, 0);
}

TEST(Faults, AViewsAppThatDeadlocksWithAnIdleCpuMayBeFrozen) {
  for (const char* os : {"10", "16"}) {
    Session phone(os, "jank_every = 0\nstep = [{at = 3, fps = 0, cpu = 1, state = 'deadlocked'}]",
                  kFramesAndCpu);
    const std::vector<Interval> freezes = analyze_session(phone, 8).health.possible_freezes;
    ASSERT_EQ(freezes.size(), 1) << os;
    EXPECT_NEAR(to_seconds(freezes[0].start), 3, 0.1) << os;
  }
}

TEST(Faults, AJankThatASlowStartLosesIsUnseenAndNotAbsent) {
  Session phone("14", "jank_every = 0\nstep = [{at = 0.1, fps = 5}, {at = 0.3, fps = 60}]", kFramesAndCpu);
  phone.delay = 3 * kSecond;
  const Analysis analysis = analyze_session(phone, 8);
  EXPECT_FALSE(analysis.health.complete);
  EXPECT_LE(analysis.health.of_frames()->unseen.at(0).span.start, 100 * kMillisecond);
}

TEST(Faults, AnAppThatComesUpWhileThisComputerIsPausedIsUnseen) {
  Session phone("14", "step = [{at = 0, app = 'stopped'}, {at = 2, app = 'foreground'}]", kFramesAndCpu);
  phone.host_pause = {kSecond, 8 * kSecond};
  const Health health = analyze_session(phone, 10).health;
  EXPECT_TRUE(std::ranges::any_of(health.of_frames()->unseen,
                                  [](const Gap& gap) { return gap.span.contains(3 * kSecond); }));
}

TEST(Faults, AnAppThatDrawsItsFirstFrameAfterTheStartLosesNone) {
  Session launched("16", "jank_every = 0\nstep = [{at = 0, app = 'stopped'}]", kFramesAndCpu);
  launched.options.launch = true;
  launched.wait(5 * kMillisecond);
  EXPECT_TRUE(analyze_session(launched, 3).health.complete);
  Session woken("16", "jank_every = 0\nfps = 0\ncpu = 2\nstep = [{at = 1.2, fps = 60}]", kFramesAndCpu);
  EXPECT_TRUE(analyze_session(woken, 3).health.complete);
}

TEST(Faults, AJankThatTheEndCutsIntoCountsAndOneAfterItDoesNot) {
  for (const std::string drawn_with : {"surface_view = 0\n", "surface_view = 1\n"}) {
    Session cut("14", drawn_with + "jank_every = 4.2\njank_ms = 300", kFramesAndCpu);
    const Analysis analysis = analyze_session(cut, 4);
    EXPECT_EQ(*analysis.apps[0].summary.pacing.jank, 1) << drawn_with;
    EXPECT_TRUE(analysis.health.complete) << drawn_with;

    Session after("14", drawn_with + "jank_every = 4.12\njank_ms = 100", kFramesAndCpu);
    EXPECT_EQ(*analyze_session(after, 4).apps[0].summary.pacing.jank, 0) << drawn_with;
  }
}

TEST(Faults, AGameThatStopsInTheLastMomentMayBeFrozen) {
  Session game("14", "surface_view = 1\njank_every = 0\nstep = [{at = 3.8, fps = 0}]", kFramesAndCpu);
  EXPECT_EQ(analyze_session(game, 4).health.possible_freezes.size(), 1);
}

}  // namespace
}  // namespace frameowl::devices::android
