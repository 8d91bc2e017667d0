#include <fmt/core.h>

#include <array>
#include <functional>

#include "tests/analysis/games/game_trace.h"

namespace frameowl::test {
namespace {

using testing::HasSubstr;
using testing::Not;

constexpr int kFrames = 70;

// The rates that games choose, and some that chance does.
void for_each_rate(const std::function<void(double hz, double fps, Noise& noise)>& check) {
  Noise noise(1);
  for (const double hz : {60, 90, 120, 144}) {
    std::vector<double> rates = {20, 24, 25, 28, 30, 40, 45, 48, 50, 60, 72, 90, 120, 144};
    for (int more = 0; more < 4; ++more) rates.push_back(std::round(87 + noise(57)));
    for (const double fps : rates) {
      SCOPED_TRACE(fmt::format("{} FPS on {} Hz", fps, hz));
      check(hz, fps, noise);
    }
  }
}

// How far a frame's time is from a whole number of vsyncs, as a share of that.
double off_the_grid(double hz, double fps) {
  return std::abs(hz / fps / std::max(1.0, std::round(hz / fps)) - 1);
}

TEST(SteadySwaps, AreOnTimeFrom30FpsOrAtTheirTargetAndAnUnevenRateIsOneFinding) {
  for_each_rate([](double hz, double fps, Noise& noise) {
    GameTrace game(hz, (kFrames + 3) / fps);
    const writer::Task loop = game.thread("GameThread");
    for (int frame = 1; frame <= kFrames; ++frame)
      game.draw_and_swap(loop, frame * 1000 / fps + noise(0.8), 3 + noise(0.5), "renderScene");
    const Analyzed result = game.analyze();
    EXPECT_NEAR(fps_of(result), fps, fps / 100);
    if (fps >= 30) {
      EXPECT_EQ(late_of(result), 0);
    } else {
      EXPECT_GT(late_of(result), kFrames * 0.9);
      EXPECT_EQ(result.app().summary.pace.basis, Pace::Basis::kLeast);
    }
    if (off_the_grid(hz, fps) < 0.005 || off_the_grid(hz, fps) > 0.025) {
      EXPECT_EQ(count_of(result, "uneven-pace"), off_the_grid(hz, fps) > 0.025 ? 1 : 0);
    }
    EXPECT_EQ(late_of(game.analyze({.target_fps = fps})), 0);
    EXPECT_GT(late_of(game.analyze({.target_fps = fps * 1.5})), kFrames * 0.9);
  });
}

TEST(SteadySwaps, HaveTheirJankInAnyRangeThatHoldsIt) {
  GameTrace game;
  const writer::Task loop = game.thread("GameThread");
  for (int frame = 1; frame <= 60; ++frame)
    game.draw_and_swap(loop, (frame + (frame > 30 ? 12 : 0)) * game.period, frame == 30 ? 203 : 3,
                       "renderScene");
  for (const int from_ms : {0, 400, 460, 480, 495}) {
    const Analyzed part = game.analyze({.from = from_ms * kMillisecond});
    EXPECT_EQ(*part.app().summary.pacing.big_jank, 1) << from_ms;
    EXPECT_GT(*part.app().summary.pacing.stutter_percent, 10) << from_ms;
  }
  EXPECT_EQ(*game.analyze({.from = 800 * kMillisecond}).app().summary.pacing.jank, 0);
}

TEST(SteadySwaps, StillShowTheOneFrameThatWasLate) {
  for_each_rate([](double hz, double fps, Noise& noise) {
    if (fps < 30) return;
    GameTrace game(hz, (kFrames + 9) / fps);
    const writer::Task loop = game.thread("GameThread");
    double start = 0;
    for (int frame = 1; frame <= kFrames; ++frame) {
      const double extra = frame == 40 ? 1500 / hz + 500 / fps : 0;
      game.draw_and_swap(loop, (start += 1000 / fps) + noise(0.5), 3 + extra, "renderScene");
      start += extra;
    }
    const Analyzed result = game.analyze();
    ASSERT_EQ(late_of(result), 1);
    EXPECT_THAT(result.app().incidents.at(0).top().culprit.text().english(), HasSubstr("renderScene"));
  });
}

TEST(SteadySwaps, BetweenTwoRatesOfTheDisplayAreNotLateByTheirLatches) {
  for_each_rate([](double hz, double fps, Noise& noise) {
    if (fps < 30 || fps > hz * 0.9 || off_the_grid(hz, fps) < 0.025) return;
    GameTrace game(hz, (kFrames + 3) / fps);
    const writer::Task loop = game.thread("GameThread");
    for (int frame = 1; frame <= kFrames; ++frame) {
      const double start = frame * 1000 / fps + noise(0.1);
      game.draw_and_swap(loop, start, 3);
      game.latch("SurfaceView#0", start + 3);
    }
    const Analyzed result = game.analyze();
    EXPECT_TRUE(result.app().frames.at(5).latch);
    EXPECT_EQ(late_of(result), 0);
    EXPECT_EQ(count_of(result, "uneven-pace"), 1);
  });
}

TEST(NoisySwaps, AtTheDisplaysRateAreNoFinding) {
  for (unsigned seed = 1; seed <= 20; ++seed) {
    Noise noise(seed);
    GameTrace game;
    const writer::Task loop = game.thread("GameThread");
    for (int frame = 1; frame <= kFrames; ++frame)
      game.draw_and_swap(loop, frame * game.period + noise(3.5), 3);
    EXPECT_EQ(count_of(game.analyze(), "uneven-pace"), 0) << seed;
  }
}

TEST(TwoSurfacesOfOneThread, EachHaveTheirOwnRate) {
  for_each_rate([](double hz, double fps, Noise& noise) {
    if (fps > hz) return;
    GameTrace game(hz, (kFrames + 3) / fps);
    const writer::Task loop = game.thread("GLThread 12");
    for (int frame = 1; frame <= kFrames; ++frame) {
      const double start = frame * 1000 / fps + noise(0.3);
      game.draw_and_swap(loop, start, 2, "drawPreview");
      game.draw_and_swap(loop, start + 2.5, 2, "drawEncoder");
    }
    const Analyzed result = game.analyze({.target_fps = fps < 30 ? std::optional(fps) : std::nullopt});
    EXPECT_NEAR(fps_of(result), fps, fps / 100);
    EXPECT_EQ(late_of(result), 0);
    EXPECT_EQ(result.app().frames.size(), 2 * (kFrames - 1));
    if (fps == 30) {
      EXPECT_THAT(text_of(result), HasSubstr("over 2.30 s of drawing"));
    }
  });
}

TEST(TwoSurfacesOfOneThread, AreToldApartByTheirLayersOrTheirRhythm) {
  for (const bool with_layers : {false, true}) {
    GameTrace game;
    const writer::Task loop = game.thread("GLThread 12");
    for (int frame = 1; frame <= kFrames; ++frame) {
      const double second = with_layers ? 17 : 3;
      game.draw_and_swap(loop, frame * 2 * game.period + 1, 2);
      game.draw_and_swap(loop, frame * 2 * game.period + 1 + second, 2);
      if (!with_layers) continue;
      game.latch("Left#0", frame * 2 * game.period + 3);
      game.latch("Right#0", frame * 2 * game.period + 3 + second);
    }
    const Analyzed result = game.analyze();
    EXPECT_NEAR(fps_of(result), 30, 0.1);
    EXPECT_EQ(late_of(result), 0);
    EXPECT_EQ(result.trace.strings[result.app().frames.at(0).layer], with_layers ? "Left#0" : "");
  }
}

TEST(OneSurfaceOfTwoThreads, HasOneRate) {
  GameTrace game;
  const std::array threads = {game.thread("pool-1"), game.thread("pool-2")};
  for (int frame = 1; frame <= kFrames; ++frame) {
    game.draw_and_swap(threads[frame % 2], frame * game.period + 1, 3);
    game.latch("SurfaceView#0", frame * game.period + 4);
  }
  EXPECT_NEAR(fps_of(game.analyze()), 60, 0.1);
}

TEST(SlowSwaps, AreAVideosPaceOnlyWhereNothingSaysGame) {
  const auto played_by = [](std::string_view name, double fps) {
    GameTrace game(60, 6);
    const writer::Task loop = game.thread(name);
    for (int frame = 1; frame <= kFrames; ++frame) game.draw_and_swap(loop, frame * 1000 / fps, 3);
    return game.analyze();
  };
  EXPECT_EQ(late_of(played_by("GLThread 3", 23.976)), 0);
  EXPECT_EQ(played_by("MediaCodec_loop", 15).app().summary.pace.basis, Pace::Basis::kVideo);
  EXPECT_EQ(late_of(played_by("UnityMain", 24)), kFrames - 1);
  const Analyzed slow = played_by("GLThread 3", 12);
  EXPECT_EQ(late_of(slow), kFrames - 1);
  EXPECT_THAT(text_of(slow), HasSubstr("12 FPS, 69 of 69 frames late"));
  EXPECT_EQ(slow.app().culprits.at(0).culprit.form, "own-cap");
  EXPECT_THAT(text_of(slow), Not(HasSubstr("Remove the sleep")));
}

TEST(ALull, IsARestIfAVsyncOrInputEndsItAndASleepIfItsOwnTimerDoes) {
  const auto after_lull = [](std::string_view name, bool by_request) {
    GameTrace game;
    const writer::Task loop = game.thread(name);
    for (int frame = 1; frame <= kFrames; ++frame) {
      const double start = (frame + (frame > 30 ? 3 : 0)) * game.period;
      by_request ? game.wake_by_vsync(loop, start - 0.02) : game.wake_by_timer(loop, start - 0.02);
      game.work_and_swap(loop, start, 3);
    }
    return game.analyze();
  };
  EXPECT_EQ(late_of(after_lull("GLThread 3", true)), 0);
  EXPECT_NEAR(fps_of(after_lull("GLThread 3", true)), 60, 0.1);
  EXPECT_EQ(late_of(after_lull("GLThread 3", false)), 1);
  // A game has a frame due at all times.
  EXPECT_EQ(late_of(after_lull("UnityMain", true)), 1);
}

TEST(AGameThatWaitsWhileItsGpuWorks, IsNotAtRestNorAtItsCap) {
  for (const bool is_always_slow : {false, true}) {
    GameTrace game;
    const writer::Task loop = game.thread("GLThread 3");
    const writer::Task fences = game.thread("GPU completion");
    double start = 0;
    for (int frame = 1; frame <= kFrames; ++frame) {
      const double length = (is_always_slow ? 2 : frame == 30 ? 12 : 1) * game.period;
      game.draw_and_swap(loop, start + 1, 3);
      game.slice(fences, start + 4, start + length + (length > 20 ? 3 : -5), "waiting for GPU completion 7");
      start += length;
    }
    const Analyzed result = game.analyze({.target_fps = 60});
    EXPECT_EQ(late_of(result), is_always_slow ? kFrames - 1 : 1);
    EXPECT_EQ(result.app().culprits.at(0).culprit.cause, Cause::kGpu);
    EXPECT_NEAR(to_ms(result.app().incidents.at(0).lost), (is_always_slow ? 1 : 11) * game.period, 1);
  }
}

TEST(AGameThatStandsStill, IsLateIfItIsTouchedAndElseAPossibleFreeze) {
  for (const bool is_touched : {false, true}) {
    GameTrace game(60, 3.3);
    const writer::Task loop = game.thread("UnityMain");
    for (int frame = 1; frame <= kFrames; ++frame)
      game.draw_and_swap(loop, frame * game.period + (frame > 30 ? 2000 : 0), 3);
    if (is_touched) game.slice(game.ui, 1000, 1001, "deliverInputEvent src=0x1002");
    EXPECT_EQ(late_of(game.analyze()), is_touched ? 1 : 0);
    EXPECT_EQ(game.analyze().analysis.health.possible_freezes.size(), is_touched ? 0 : 1);
  }
}

TEST(AGameThatStopsDrawing, MayBeFrozenUntilItIsPutAside) {
  for (const std::string_view name : {"UnityMain", "GameThread"}) {
    for (const std::string_view sign : {"", "activityPause", "eglDestroySurface"}) {
      for (const double at : {1100, 3000}) {
        GameTrace game(60, 5);
        const writer::Task loop = game.thread(name);
        for (int frame = 1; frame <= kFrames; ++frame) game.draw_and_swap(loop, frame * game.period, 3);
        game.run(game.worker, 4990, 5000);
        if (!sign.empty()) game.slice(game.ui, at, at + 5, sign);
        const Analyzed result = game.analyze();
        const std::vector<Interval>& freezes = result.analysis.health.possible_freezes;
        ASSERT_EQ(freezes.size(), sign.empty() || at == 3000 ? 1 : 0) << name << sign << at;
        if (freezes.empty()) continue;
        EXPECT_NEAR(to_ms(freezes[0].length()), (sign.empty() ? 5000 : at) - 1170, 30);
        EXPECT_THAT(text_of(result), HasSubstr("The game may have been frozen"));
        EXPECT_TRUE(game.analyze({.to = kSecond}).analysis.health.possible_freezes.empty());
      }
    }
  }
}

TEST(AGameThatBeginsToDrawLate, MayHaveBeenFrozenUnlessItCameToTheFront) {
  for (const std::string_view sign : {"", "activityResume", "eglCreateWindowSurface", "a new process"}) {
    GameTrace game(60, 3.2);
    const writer::Task loop = game.thread("UnityMain");
    if (sign != "a new process") game.run(game.worker, 1, 2);
    game.slice(game.ui, 1900, 1905, sign.empty() ? "other work" : sign);
    for (int frame = 1; frame <= kFrames; ++frame) game.draw_and_swap(loop, 2000 + frame * game.period, 3);
    EXPECT_EQ(game.analyze().analysis.health.possible_freezes.size(), sign.empty() ? 1 : 0) << sign;
  }
}

TEST(APaceWithoutSlack, IsNotTheIntendedOne) {
  // Between two stretches at 60 FPS, if `around`, 90 frames come at 30 FPS.
  const auto play = [](double hz, int around, double work) {
    GameTrace game(hz, 3.1 + around / 30.0);
    const writer::Task loop = game.thread("UnityMain");
    double start = 10;
    for (int frame = 0; frame < 2 * around + 90; ++frame) {
      const bool is_slow = frame >= around && frame < around + 90;
      game.draw_and_swap(loop, start, is_slow ? work : 8);
      start += 1000.0 / (is_slow ? 30 : 60);
    }
    return game.analyze();
  };
  for (const double hz : {60, 120}) {
    const Analyzed dropped = play(hz, 120, 32.8);
    EXPECT_EQ(late_of(dropped), 90);
    EXPECT_THAT(text_of(dropped), HasSubstr("60 FPS was assumed"));
    EXPECT_THAT(text_of(dropped), Not(HasSubstr("The pace changed")));
    const Analyzed slow = play(hz, 0, 32.8);
    EXPECT_EQ(late_of(slow), 89);
    EXPECT_EQ(slow.app().summary.pace.basis, Pace::Basis::kDisplay);
    const Analyzed capped = play(hz, 120, 8);
    EXPECT_LE(late_of(capped), 1);
    EXPECT_THAT(text_of(capped), HasSubstr("judged against another, typically 30 FPS"));
  }
}

}  // namespace
}  // namespace frameowl::test
