#include <fmt/core.h>

#include "analysis/result/time_use.h"
#include "import/open_run.h"
#include "import/perfetto/reader.h"
#include "sim/traces/scene.h"
#include "tests/analysis/games/game_trace.h"
#include "tests/support/files.h"

namespace frameowl::test {
namespace {

using testing::HasSubstr;
using Kind = Bound::Kind;

Analyzed play(std::uint64_t seed, int hz, sim::GameLoad load) {
  load.counts_buffers = seed % 2 == 0;
  const sim::Scene scene = sim::make_scene(
      {.seed = seed, .refresh_hz = hz, .drawing = sim::Drawing::kGame, .smooth_frames = 70, .game = load});
  Analyzed result = {perfetto::read_trace(*open_memory(scene.trace), {})};
  result.analysis = analyze(result.trace, {});
  return result;
}

TEST(SimulatedGames, AreToldApartInATrace) {
  std::uint64_t seed = 0;
  for (const int hz : {60, 60, 90, 120, 144}) {
    SCOPED_TRACE(fmt::format("{} Hz", hz));
    const Bound capped = *play(++seed, hz, {30, 12 * kMillisecond, 6 * kMillisecond}).app().summary.bound;
    EXPECT_EQ(capped.kind, Kind::kCapped);
    EXPECT_EQ(capped.cap, Bound::Cap::kTimer);
    EXPECT_NEAR(*capped.work_ms(), 13, 1.5);
    EXPECT_NEAR(*capped.gpu_ms, 6, 0.5);
    EXPECT_NEAR(*capped.headroom_fps(), 1000 / *capped.work_ms() - 30, 0.5);

    const Bound cpu = *play(seed, hz, {0, 24 * kMillisecond, 6 * kMillisecond}).app().summary.bound;
    EXPECT_EQ(cpu.kind, Kind::kCpu);
    EXPECT_EQ(cpu.stage()->thread, "GameThread");
    EXPECT_EQ(*cpu.headroom_fps(), 0);
    EXPECT_EQ(cpu.path.at(0).culprit.text(), "Update on GameThread");

    const Bound gpu = *play(seed, hz, {0, 6 * kMillisecond, 25 * kMillisecond}).app().summary.bound;
    EXPECT_EQ(gpu.kind, Kind::kGpu);
    EXPECT_NEAR(*gpu.work_ms(), 25, 1.5);
    EXPECT_EQ(gpu.path.at(0).culprit.cause, Cause::kGpu);

    EXPECT_EQ(play(seed, hz, {}).app().summary.bound->cap, Bound::Cap::kDisplay);
  }
}

Analyzed shared_file(const std::string& path, const AnalysisOptions& options = {}) {
  Analyzed result = {open_run(shared_path(path).string(), 1)};
  result.analysis = analyze(result.trace, options);
  return result;
}

TEST(RealGames, ACappedUnityGameHasItsWorkAndIsLateAtAHigherTarget) {
  SKIP_WITHOUT_SHARED();
  Analyzed result = shared_file("captures/android/systrace/unity_game.html.zip");
  const Bound& bound = *result.app().summary.bound;
  EXPECT_THAT(text_of(result), HasSubstr("Capped at 30 FPS by its own timer."));
  EXPECT_EQ(bound.stage()->thread, "UnityMain");
  EXPECT_NEAR(*bound.work_ms(), 21, 1);
  EXPECT_GT(*bound.low_clock_percent, 50);
  EXPECT_FALSE(bound.gpu_ms);
  EXPECT_EQ(late_of(result), 0);
  for (const Section& section : result.app().time_use->sections) EXPECT_FALSE(section.is_own) << section.name;
  result.analysis = analyze(result.trace, {.target_fps = 60});
  EXPECT_EQ(late_of(result), 76);
  EXPECT_EQ(result.app().culprits.at(0).culprit.text(), "unmarked code on UnityMain");
  EXPECT_EQ(result.app().culprits.at(1).culprit.form, "own-cap");
}

TEST(RealGames, TheSwapCasesHaveTheirResults) {
  SKIP_WITHOUT_SHARED();
  for (const auto& [file, fps, late] : {std::tuple("two_surfaces_one_thread.txt.gz", 30, 0),
                                        {"steady_60fps_on_90hz.txt.gz", 60, 0},
                                        {"flutter_short_rests.txt.gz", 60, 0},
                                        {"flutter_every_frame_over_budget.txt.gz", 30, 60},
                                        {"steady_12fps.perfetto-trace.gz", 12, 58}}) {
    const Analyzed result = shared_file(std::string("cases/swaps/") + file);
    EXPECT_NEAR(fps_of(result), fps, 0.2) << file;
    EXPECT_EQ(late_of(result), late) << file;
  }
  EXPECT_EQ(late_of(shared_file("cases/swaps/steady_12fps.perfetto-trace.gz", {.target_fps = 12})), 0);
}

}  // namespace
}  // namespace frameowl::test
