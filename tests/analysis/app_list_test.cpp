#include <gmock/gmock.h>

#include "base/error.h"
#include "tests/analysis/support/phone.h"

namespace frameowl::test {
namespace {

void add_frames(Phone& phone, std::int32_t pid, const std::string& layer, int count) {
  for (int i = 0; i < count; ++i) {
    const Interval span = between_ms(i * 10, i * 10 + 5);
    phone.timeline.surface_frame(
        {.pid = pid, .token = i + 1, .expected = span, .actual = span, .layer = layer});
  }
}

TEST(Apps, TheAppComesBeforeABusierSystemUi) {
  Phone phone;
  add_frames(phone, phone.trace.process(50, "com.android.systemui", 10'050).pid, "TX - StatusBar#1", 9);
  phone.report(1, 0, 5);
  const Analysis analysis = phone.analyze().analysis;
  ASSERT_EQ(analysis.apps.size(), 2U);
  EXPECT_EQ(analysis.apps[0].name, "com.example.owl");
  EXPECT_TRUE(analysis.apps[1].system);
}

TEST(Apps, AreNamedFromTheirLayerButNotFromASplashScreen) {
  Phone phone;
  add_frames(phone, 900, "TX - SurfaceView[org.game/org.game.Main](BLAST)#4", 1);
  add_frames(phone, 901, "TX - Splash Screen org.game#3", 2);
  const Analysis analysis = phone.analyze().analysis;
  EXPECT_EQ(analysis.apps.at(0).name, "org.game");
  EXPECT_EQ(analysis.apps.at(1).name, "");
}

TEST(Apps, CanBeChosenByPidNameOrPartOfOne) {
  Phone phone;
  add_frames(phone, 900, "TX - org.game/org.game.Main#4", 3);
  phone.report(1, 0, 5);
  for (const char* wanted : {"100", "com.example.owl", "OWL"}) {
    EXPECT_THAT(phone.analyze({wanted}).analysis.apps, testing::ElementsAre(testing::Field(&App::pid, 100)));
  }
  EXPECT_THAT(
      [&] { phone.analyze({"hawk"}); },
      testing::Throws<Error>(testing::Property(&Error::next_step, testing::HasSubstr("org.game (900)"))));
}

TEST(Apps, HaveOnlyTheFramesOfTheWindow) {
  Phone phone;
  add_frames(phone, 100, "TX - Main#1", 10);
  EXPECT_EQ(phone.analyze({.from = 20 * kMillisecond, .to = 50 * kMillisecond}).app().frames.size(), 3U);
  EXPECT_EQ(phone.analyze({.from = at_ms(80)}).app().frames.size(), 2U);
  EXPECT_THROW(phone.analyze({.from = kSecond}), Error);
}

TEST(Apps, SayThatARangeLiesInALateFrameAndLoseNoMoreThanItHolds) {
  Phone phone;
  phone.report(1, 0, 5);
  phone.report(2, 100, 250, writer::kAppDeadlineMissed, writer::Present::kLate);
  phone.report(3, 400, 405);
  ASSERT_GT(phone.analyze().app().incidents.at(0).lost, 100 * kMillisecond);
  const auto inside = phone.analyze({.from = 150 * kMillisecond, .to = 160 * kMillisecond});
  EXPECT_THAT(inside.app().notes.at(0).english(), testing::HasSubstr("The range holds 10.0 ms"));
  EXPECT_EQ(*inside.app().summary.late, 1);
  const auto cut = phone.analyze({.to = 120 * kMillisecond});
  EXPECT_NEAR(to_ms(cut.app().incidents.at(0).lost), 20, 0.01);
  EXPECT_LE(cut.app().culprits.at(0).lost, 20 * kMillisecond);
}

TEST(Apps, GetAWarningWhenDebuggable) {
  Phone phone;
  phone.trace.package({"com.example.owl", 10'123, true});
  phone.report(1, 0, 5);
  EXPECT_THAT(phone.analyze().app().notes, testing::Contains(testing::HasSubstr("debuggable")));
}

}  // namespace
}  // namespace frameowl::test
