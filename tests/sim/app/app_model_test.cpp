#include "sim/app/app_model.h"

#include <gmock/gmock.h>

#include "base/error.h"

namespace frameowl::sim {
namespace {

Scenario parse(std::string_view text) { return parse_scenario(text, "s.toml", {"locked"}); }

TEST(AppModel, DrawsAtSixtyWithAJankEveryThreeSeconds) {
  const std::vector<Nanos> frames = AppModel(parse("")).frames({0, 10 * kSecond});
  EXPECT_EQ(frames.size(), 600U - 3 * 5);
  std::vector<Nanos> long_gaps;
  for (std::size_t i = 1; i < frames.size(); ++i) {
    if (frames[i] - frames[i - 1] > 17 * kMillisecond) long_gaps.push_back(frames[i] - frames[i - 1]);
  }
  EXPECT_EQ(long_gaps, std::vector<Nanos>(3, 100 * kMillisecond));
}

TEST(AppModel, AnswersTheSameHoweverTimeIsCutUp) {
  const AppModel app(
      parse("step = [{at = 1.5, refresh_hz = 120, fps = 40}, {at = 3.2, app = 'background'}]"));
  std::vector<Nanos> frames;
  double joules = 0;
  constexpr Nanos kStep = 12'500'000;
  for (Nanos time = 0; time < 5 * kSecond; time += kStep) {
    for (const Nanos frame : app.frames({time, time + kStep})) frames.push_back(frame);
    joules += app.usage({time, time + kStep}).joules;
  }
  EXPECT_EQ(frames, app.frames({0, 5 * kSecond}));
  EXPECT_NEAR(joules, app.usage({0, 5 * kSecond}).joules, 1e-9);
}

TEST(AppModel, TheGpuRestsWheneverNoFrameIsDrawn) {
  const AppModel app(parse("gpu_renderer = 50\nstep = [{at = 3, app = 'background'}]"));
  EXPECT_DOUBLE_EQ(app.usage({2 * kSecond, 3 * kSecond}).renderer_seconds, 0.45);
  EXPECT_EQ(app.usage({3 * kSecond, 9 * kSecond}).renderer_seconds, 0);
  EXPECT_THAT(app.frames({3 * kSecond, 9 * kSecond}), testing::IsEmpty());
}

TEST(AppModel, ARestartGivesANewPidAndForgetsTheLeak) {
  AppModel app(
      parse("memory_mb = 100\nleak_mb_per_s = 1\nstep = [{at = 4, app = 'Crashed'}, {at = 6, app = "
            "'foreground'}]"));
  EXPECT_EQ(app.memory_bytes(3 * kSecond), 103 << 20);
  EXPECT_FALSE(app.at(5 * kSecond).app_alive());
  EXPECT_EQ(app.memory_bytes(7 * kSecond), 101 << 20);
  EXPECT_EQ(app.at(7 * kSecond).pid, app.at(0).pid + 1);
  app.set_state(kSecond, AppState::kBackground);
  EXPECT_EQ(app.state_changes({0, 9 * kSecond}).size(), 3U);
}

TEST(Scenario, EveryBuiltInOneLoads) {
  for (const std::string& name : built_in_scenario_names())
    EXPECT_EQ(load_scenario(name, {}).at(0).at, 0) << name;
  EXPECT_EQ(load_scenario("locked", {"locked"}).at(0).conditions.state, "locked");
  EXPECT_THROW(load_scenario("no-such-scenario", {}), Error);
}

TEST(Scenario, StepsInheritAndWindowsTextIsRead) {
  const Scenario steps = parse("\xEF\xBB\xBF# a run\r\ncpu = 80\r\n\r\n[[step]]\r\nat = 2.5\r\nfps = 30\r\n");
  ASSERT_EQ(steps.size(), 2U);
  EXPECT_EQ(std::tuple(steps[1].at, steps[1].conditions.cpu, steps[1].conditions.fps),
            std::tuple(2500 * kMillisecond, 80, 30));
}

TEST(Scenario, MistakesAreNamedWithTheirLine) {
  for (const auto& [text, message] : std::vector<std::pair<std::string, std::string>>{
           {"\ncpus = 1", "line 2: \"cpus\" is not a key"},
           {"fps = nan", "fps must be a number from 0 to 1000"},
           {"fps = true", "fps must be a number"},
           {"state = 'lost'", "one of: ready, locked"},
           {"at = 3", "belongs in a [[step]]"},
           {"[step]", "must begin with [[step]]"},
           {"[[step]]\nat = 2\n[[step]]\nat = 1", "line 3: this step comes before"},
           {"cpu 5", "s.toml, line 1"}}) {
    EXPECT_THAT([&] { parse(text); }, testing::ThrowsMessage<Error>(testing::HasSubstr(message)));
  }
}

}  // namespace
}  // namespace frameowl::sim
