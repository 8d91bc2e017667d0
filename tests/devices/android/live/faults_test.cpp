#include <gmock/gmock.h>

#include "analysis/analyze.h"
#include "analysis/result/recording_summary.h"
#include "app/record/session.h"
#include "import/open_run.h"
#include "tests/devices/android/live/session.h"
#include "tests/support/files.h"

namespace frameowl::devices::android {
namespace {

// The phone's events, through the recorder and its file.
Analysis analyze_session(Session& phone, int seconds, int planned_seconds = 0) {
  const test::Recorded& recorded = phone.record(seconds);
  const test::TempDir folder;
  const std::string path = folder.path("run.frameowl");
  {
    recorder::Session session(path, {phone.subject, recorded.plan}, false,
                              std::max(seconds, planned_seconds) * kSecond);
    for (const RawEvent& event : recorded.events) session.feed(event);
    session.stop(seconds * kSecond);
    session.finish();
  }
  return analyze(open_run(path, 1), {});
}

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

}  // namespace
}  // namespace frameowl::devices::android
