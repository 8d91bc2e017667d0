#include <fmt/core.h>

#include <array>

#include "analysis/result/recording_summary.h"
#include "model/live/recorded_run.h"
#include "tests/analysis/games/game_trace.h"

namespace frameowl::test {
namespace {

using testing::HasSubstr;

// An Android game's recording, ten seconds for each scene.
struct LiveGame : Recording {
  struct Scene {
    std::string name;
    double fps;
    double thread_percent;
    Measured gpu_percent;
  };

  LiveGame(const std::vector<Scene>& scenes, double hz, const std::string& thread = "UnityMain") {
    info = {.subject = {.platform = "android", .app_id = "com.owl"},
            .state = RecordingInfo::State::kFinished,
            .duration = std::ssize(scenes) * 10 * kSecond};
    marks.push_back({0, "layer", "SurfaceView[com.owl/.Main](BLAST)#1"});
    series = {{{"android.app.cpu.thread_usage", thread}},
              {{"android.device.gpu.utilization"}},
              {{"android.device.display.refresh_rate"}}};
    series[1].reason_names.emplace_back("denied");
    frames.push_back({0});
    for (const Scene& scene : scenes) {
      const Nanos start = std::ssize(ticks) * kSecond;
      marks.push_back({start, Mark::kScene, scene.name});
      for (int second = 1; second <= 10; ++second) {
        ticks.push_back(start + second * kSecond);
        const std::array<Measured, 3> values = {scene.thread_percent, scene.gpu_percent, hz};
        for (std::size_t at = 0; at < values.size(); ++at) {
          series[at].values.push_back(values[at] ? *values[at] : NAN);
          series[at].reasons.push_back(values[at] ? 0 : 2);
        }
      }
      // Each is shown at the first vsync after it is due.
      for (int frame = 1; frame <= 10 * scene.fps; ++frame) {
        const Nanos shown = start + std::llround(std::ceil(frame * hz / scene.fps - 1e-6) / hz * kSecond);
        frames.push_back({shown, shown - frames.back().time});
      }
    }
  }

  Analyzed analyzed(const AnalysisOptions& options = {}) const {
    Analyzed result = {run_of(*this)};
    result.analysis = analyze(result.trace, options);
    return result;
  }
};

TEST(LiveGames, GetACandidateForEachScene) {
  const Analyzed result = LiveGame({{"menu", 30, 40, 30},
                                    {"battle", 40, 97, 50},
                                    {"town", 45, 50, 98},
                                    {"map", 60, 50, 50},
                                    {"cave", 30, 40, Measured::missing("denied")}},
                                   60)
                              .analyzed();
  std::vector<Bound::Kind> kinds;
  for (const SceneSummary& scene : result.analysis.recording->scenes)
    kinds.push_back(scene.summary.frames.bound->kind);
  EXPECT_THAT(kinds, testing::ElementsAre(Bound::Kind::kCapped, Bound::Kind::kCpu, Bound::Kind::kGpu,
                                          Bound::Kind::kCapped, Bound::Kind::kUnknown));
  const Bound& menu = *result.analysis.recording->scenes[0].summary.frames.bound;
  EXPECT_TRUE(menu.is_candidate);
  EXPECT_NEAR(*menu.work_ms(), 13.3, 0.1);
  EXPECT_NEAR(*menu.headroom_fps(), 45, 0.5);
  EXPECT_EQ(result.app().engine->id, "unity");
  EXPECT_THAT(text_of(result), HasSubstr("battle CPU-bound at 40 FPS, on UnityMain."));
}

TEST(LiveGames, AreJudgedByThePaceThatTracesAre) {
  for (const double hz : {60, 90, 120, 144}) {
    for (const double fps : {20, 25, 30, 40, 45, 50, 60, 72, 90, 120}) {
      if (fps > hz) continue;
      SCOPED_TRACE(fmt::format("{} FPS on {} Hz", fps, hz));
      LiveGame game({{"all", fps, 40, 30}}, hz);
      const Analyzed result = game.analyzed();
      EXPECT_EQ(late_of(result) > 0, fps < 30);
      EXPECT_EQ(count_of(result, "uneven-pace"), std::fmod(hz, fps) != 0 ? 1 : 0);
      EXPECT_EQ(late_of(game.analyzed({.target_fps = fps})), 0);
      game.info.tags["target_fps"] = fmt::format("{}", fps * 1.5);
      EXPECT_GT(late_of(game.analyzed()), 0);
      EXPECT_EQ(late_of(game.analyzed({.target_fps = fps})), 0);
    }
  }
}

TEST(LiveGames, AreLateInEachJankAndNotWhereThePaceChanges) {
  LiveGame game({{"fast", 60, 40, 30}, {"slow", 30, 40, 30}, {"fast", 60, 40, 30}}, 60);
  EXPECT_EQ(late_of(game.analyzed()), 0);
  for (const std::ptrdiff_t place : {1300, 1207, 700, 131, 100}) {
    game.frames[place + 1].frame_time = game.frames[place + 1].time - game.frames[place - 1].time;
    game.frames.erase(game.frames.begin() + place);
  }
  const Analyzed result = game.analyzed();
  EXPECT_EQ(late_of(result), 5);
  EXPECT_EQ(std::ranges::count(result.app().frames, Verdict::kLate, &Frame::verdict), 5);
}

TEST(LiveApps, ThatMayRestHaveNoVerdictWithoutATarget) {
  const LiveGame app({{"all", 30, 40, 30}}, 60, "1.raster");
  EXPECT_FALSE(app.analyzed().app().summary.late);
  EXPECT_THAT(text_of(app.analyzed()), HasSubstr("None was assumed"));
  EXPECT_EQ(late_of(app.analyzed({.target_fps = 60})), 300);
}

}  // namespace
}  // namespace frameowl::test
