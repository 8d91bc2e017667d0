#include <gmock/gmock.h>

#include "analysis/analyze.h"
#include "tests/live/ios/recorded.h"

// Rests, hitches, freezes and swaps that are no frames, from the simulated phone to the analysis.
namespace frameowl::metrics {
namespace {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::IsEmpty;

constexpr const char* kFps = "ios.frame.fps";
constexpr const char* kCpu = "ios.app.cpu.usage";

class Screens : public ::testing::TestWithParam<const char*> {};
INSTANTIATE_TEST_SUITE_P(Ios, Screens, ::testing::Values("16", "26"));

std::vector<std::string> problems_of(const Analysis& analysis) {
  std::vector<std::string> kinds;
  kinds.reserve(analysis.health.problems.size());
  for (const auto& problem : analysis.health.problems) kinds.emplace_back(problem.kind);
  return kinds;
}

double janks_of(const Recorded& run) { return *analyze(run.result, {}).apps.at(0).summary.pacing.jank; }

TEST_P(Screens, SwapsThatTheGaugeDeniesPutFramesInDoubt) {
  const Recorded lying({GetParam(), "state = 'extra-swaps'\nfps = 30", {kFps}, 8});
  EXPECT_THAT(problems_of(analyze(lying.result, {})), Contains("frames-disputed"));
  EXPECT_FALSE(
      lying.result.observed.at(Source::kFrames).coverage({0, kMaxTime}, lying.result.span).is_whole());
  for (const char* honest : {"fps = 30", "refresh_hz = 120\njank_every = 1\njank_ms = 400"})
    EXPECT_THAT(mark_kinds(Recorded({GetParam(), honest, {kFps}, 8}).ticks), IsEmpty()) << honest;
}

TEST_P(Screens, ARestIsNoJankAndNoFreeze) {
  const Recorded run({GetParam(),
                      "jank_every = 0\nstep = [{at = 2, fps = 0, cpu = 1}, {at = 5.5, fps = 60, cpu = 35}, "
                      "{at = 7, fps = 0, cpu = 1}]",
                      {kFps, kCpu},
                      11});
  EXPECT_EQ(janks_of(run), 0);
  EXPECT_THAT(problems_of(analyze(run.result, {})), ElementsAre("still-screen"));
}

TEST_P(Screens, AGameThatStandsStillHasFrozen) {
  const Recorded run({GetParam(),
                      "surface_view = 1\njank_every = 0\nstep = [{at = 2, fps = 0, cpu = 1}, {at = 5.5, fps "
                      "= 60}, {at = 7, fps = 0}]",
                      {kFps, kCpu},
                      11});
  EXPECT_EQ(janks_of(run), 1);
  EXPECT_THAT(problems_of(analyze(run.result, {})), Contains("possible-freeze"));
}

TEST(Simulated, CoreAnimationTellsAShortRestFromAHitch) {
  const Recorded run(
      {"26", "jank_every = 3\njank_ms = 300\nstep = [{at = 1, fps = 0}, {at = 1.3, fps = 1000}]", {kFps}, 4});
  EXPECT_EQ(janks_of(run), 1);
}

TEST(Simulated, AJankInTheLastMomentCounts) {
  // The run ends between two deliveries.
  const Recorded run(
      {.os = "26", .scenario = "jank_every = 3.1", .globs = {kFps}, .seconds = 3, .step = 80 * kMillisecond});
  EXPECT_EQ(janks_of(run), 1);
  EXPECT_GE(run.result.capture.live->frames_known_until, run.result.capture.live->duration);
}

}  // namespace
}  // namespace frameowl::metrics
