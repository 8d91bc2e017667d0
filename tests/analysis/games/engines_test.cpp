#include <fmt/core.h>

#include <cmath>

#include "analysis/result/time_use.h"
#include "catalog/language.h"
#include "import/open_run.h"
#include "tests/analysis/games/game_trace.h"

namespace frameowl::test {
namespace {

using testing::HasSubstr;
using testing::Not;

// The UI thread hands each frame over through a timer, which fires on its own CPU.
struct FlutterTrace : GameTrace {
  using GameTrace::GameTrace;

  void frame(double from, double build, double raster) {
    wake_by_vsync(dart, from - 0.02);
    run(dart, from, from + build + 0.02);
    if (has_slices) slice(dart, from + 0.005, from + build, "Animator::BeginFrame");
    const double start = std::max(from + build + 0.03, raster_end + 0.03);
    if (start - raster_end > 0.04) interrupt(dart, from + build + 0.01, rasterizer);
    work_and_swap(rasterizer, start, raster, has_slices ? "GPURasterizer::Draw" : "");
    raster_end = start + raster;
  }

  const writer::Task dart = thread("1.ui");
  const writer::Task rasterizer = thread("1.raster");
  bool has_slices = true;
  double raster_end = -1;
};

TEST(Flutter, IsIdleBetweenAnimationsHoweverShortTheRest) {
  Noise noise(2);
  for (const double hz : {60, 90, 120, 144}) {
    for (const int rest : {1, 2, 4, 30}) {
      for (const bool has_slices : {true, false}) {
        SCOPED_TRACE(fmt::format("{} Hz, rests of {}, slices {}", hz, rest, has_slices));
        FlutterTrace app(hz, (6 * (12 + rest) + 2) / hz);
        app.has_slices = has_slices;
        for (int frame = 0; frame < 72; ++frame)
          app.frame((1 + frame + std::floor(frame / 12.0) * rest) * app.period + 0.2 + noise(0.1),
                    app.period / 5, app.period / 4);
        const Analyzed result = app.analyze();
        EXPECT_EQ(result.app().engine->id, "flutter");
        EXPECT_EQ(late_of(result), 0);
        EXPECT_EQ(*result.app().summary.unjudged, 0);
        EXPECT_NEAR(fps_of(result), hz, hz / 50);
      }
    }
  }
}

TEST(Flutter, IsLateInEachFrameThatIsOverBudget) {
  Noise noise(3);
  for (const double hz : {60, 90, 120, 144}) {
    for (const bool has_slices : {true, false}) {
      SCOPED_TRACE(fmt::format("{} Hz, slices {}", hz, has_slices));
      FlutterTrace app(hz, 125 / hz);
      app.has_slices = has_slices;
      for (int frame = 1; frame <= 60; ++frame)
        app.frame(2 * frame * app.period, app.period * (1.15 + noise(0.05)), 1.5);
      const Analyzed result = app.analyze();
      EXPECT_EQ(late_of(result), *result.app().summary.frames);
      EXPECT_THAT(result.app().culprits.at(0).culprit.text().english(), HasSubstr("1.ui"));
      EXPECT_THAT(result.app().culprits[0].culprit.usual_fix().english(), HasSubstr("widgets"));
      EXPECT_EQ(result.app().summary.bound->kind, Bound::Kind::kCpu);
      EXPECT_EQ(result.app().summary.bound->stage()->thread, "1.ui");
      EXPECT_EQ(late_of(app.analyze({.target_fps = hz / 2})), 0);
    }
  }
}

TEST(Flutter, IsADebugBuildIfItStartsFromKernelFiles) {
  for (const bool is_debug : {false, true}) {
    FlutterTrace app(60, 1);
    app.slice(app.dart, 1, 5, is_debug ? "DartIsolate::PrepareForRunningFromKernel" : "DartIsolate::Run");
    for (int frame = 1; frame <= 30; ++frame) app.frame(frame * app.period, 3, 2);
    EXPECT_EQ(text_of(app.analyze()).find("This is a debug build") != std::string::npos, is_debug);
  }
}

TEST(Flutter, IsNotBoundByTheCpuWhereItsBuildSleeps) {
  FlutterTrace app(60, 2.1);
  for (int frame = 1; frame <= 60; ++frame) {
    const double from = 2 * frame * app.period;
    app.wake_by_vsync(app.dart, from - 0.02);
    app.run(app.dart, from, from + 1);
    app.slice(app.dart, from + 0.005, from + 19, "Animator::BeginFrame");
    app.wake_by_timer(app.dart, from + 17.98);
    app.run(app.dart, from + 18, from + 19.02);
    app.interrupt(app.dart, from + 19.01, app.rasterizer);
    app.work_and_swap(app.rasterizer, from + 19.03, 1.5, "GPURasterizer::Draw");
  }
  const Analyzed result = app.analyze();
  EXPECT_EQ(result.app().summary.bound->kind, Bound::Kind::kUnknown);
  EXPECT_THAT(text_of(result), HasSubstr("Held at 30 FPS by a wait in each frame"));
  EXPECT_THAT(text_of(result), HasSubstr("2.0 ms of work a frame on 1.ui"));
}

TEST(Flutter, IsNotNamedAfterItsThreadAndItsStepsAreNotTheAppsSections) {
  const frameowl::Run run = read_any_trace(open_memory(R"({"traceEvents":[
      {"ph":"M","name":"thread_name","pid":7,"tid":8,"args":{"name":"io.flutter.1.ui"}},
      {"ph":"B","name":"Animator::BeginFrame","pid":7,"tid":8,"ts":1000},
      {"ph":"E","name":"Animator::BeginFrame","pid":7,"tid":8,"ts":301000},
      {"ph":"X","name":"BUILD","pid":7,"tid":8,"ts":2000,"dur":290000},
      {"ph":"X","name":"BuildIndex","pid":7,"tid":8,"ts":3000,"dur":200000},
      {"ph":"X","name":"GPURasterizer::Draw","pid":7,"tid":9,"ts":301000,"dur":3000}]})"),
                                           "file", 1);
  const Analysis analysis = analyze(run, {});
  const App& app = analysis.apps.at(0);
  EXPECT_EQ(app.name, "");
  EXPECT_TRUE(app.has_ui_thread);
  ASSERT_EQ(app.time_use->sections.size(), 4);
  for (const Section& section : app.time_use->sections)
    EXPECT_EQ(section.is_own, section.name == "BuildIndex") << section.name;
}

TEST(UncheckedCauses, OfAnIphoneLeaveOutThoseOfAndroidsRuntime) {
  GameTrace app;
  app.draw(1, 17, 20, 22);
  Analyzed result = app.analyze();
  result.analysis.health.unchecked_causes = {Cause::kGc, Cause::kJit, Cause::kIo};
  EXPECT_THAT(text_of(result), HasSubstr("could not be checked: gc, jit, io."));
  result.trace.capture.is_apple = true;
  EXPECT_THAT(text_of(result), HasSubstr("could not be checked: io."));
}

TEST(Flutter, BlamesTheRasterizerForItsOwnSlowFrame) {
  FlutterTrace app;
  for (int frame = 1; frame <= 40; ++frame)
    app.frame((frame + (frame > 21 ? 2 : 0)) * app.period, 3, frame == 20 ? 45 : 4);
  const Analyzed result = app.analyze();
  ASSERT_EQ(late_of(result), 1);
  EXPECT_EQ(result.app().incidents.at(0).cause(), Cause::kRenderWork);
  EXPECT_EQ(result.app().incidents[0].top().culprit.title(), "Rasterizing");
  EXPECT_THAT(text_of(result), HasSubstr("saveLayer"));
}

TEST(Flutter, HasFramesInItsOwnTimelineAndOnAMergedThread) {
  Phone phone;
  for (int frame = 0; frame < 20; ++frame) {
    const double start = frame * 16.67 + (frame > 10 ? 200 : 0);
    const double build = frame == 10 ? 205 : 3;
    phone.slice(phone.ui, start, start + build, "Animator::BeginFrame");
    phone.slice(phone.worker, start + build - 0.2, start + build + 4, "GPURasterizer::Draw");
    phone.slice(phone.worker, start + build, start + build + 3, "Rasterizer::DoDraw");
  }
  const Analyzed result = phone.analyze();
  EXPECT_EQ(*result.app().summary.frames, 20);
  EXPECT_EQ(late_of(result), 1);
  ASSERT_EQ(result.app().incidents.size(), 1);
  EXPECT_EQ(result.app().incidents[0].top().culprit.engine->id, "flutter");
}

TEST(Flutter, BlamesALongBuildThoughPicturesAreDrawnDuringIt) {
  Phone phone;
  phone.slice(phone.ui, 0, 600, "Animator::BeginFrame");
  for (const double start : {20, 40, 600}) phone.slice(phone.worker, start, start + 4, "GPURasterizer::Draw");
  const Analyzed result = phone.analyze();
  ASSERT_EQ(result.app().incidents.size(), 1);
  EXPECT_EQ(result.app().incidents[0].cause(), Cause::kUiWork);
}

TEST(AWakeUpByATimer, IsNoHandOffWhereItOnlyHappensToLandOnAThread) {
  GameTrace game;
  const writer::Task loop = game.thread("GLThread 3");
  double start = 0;
  for (int frame = 1; frame <= 40; ++frame) {
    start += frame == 20 ? 60 : game.period;
    if (frame == 20) game.run(game.worker, start - 55, start + 1);
    frame == 20 ? game.interrupt(game.worker, start - 0.02, loop) : game.wake_by_timer(loop, start - 0.02);
    game.work_and_swap(loop, start, 3);
  }
  EXPECT_EQ(game.analyze().app().incidents.at(0).cause(), Cause::kSleep);
}

TEST(Unity, NamesTheWorkerThatItsMainThreadWaitedForInItsOwnWords) {
  GameTrace game;
  const writer::Task main = game.thread("UnityMain");
  const writer::Task device = game.thread("UnityGfxDeviceW");
  const writer::Task loader = game.thread("Loading.AsyncRe");
  double start = 0;
  for (int frame = 1; frame <= 40; ++frame) {
    start += game.period;
    game.wake_by_timer(main, start - 0.02);
    if (frame == 20) {
      game.run(main, start, start + 1);
      game.run(loader, start + 0.5, start + 200);
      game.wake(loader, start + 199.9, main);
      start += 200;
    }
    game.run(main, start, start + 6);
    game.wake(main, start + 5.9, device);
    game.work_and_swap(device, start + 6, 4);
  }
  const Analyzed result = game.analyze();
  EXPECT_EQ(result.app().engine->id, "unity");
  ASSERT_EQ(result.app().incidents.size(), 1);
  EXPECT_EQ(result.app().incidents[0].top().culprit.party, "Loading.AsyncRe");
  EXPECT_THAT(text_of(result), HasSubstr("complete jobs as late as you can"));
  EXPECT_THAT(text_of(result), Not(HasSubstr("the UI thread")));
  const Bound& bound = *result.app().summary.bound;
  ASSERT_EQ(bound.stages.size(), 2);
  EXPECT_THAT(bound.stages[0], testing::FieldsAre("logic", "UnityMain", testing::DoubleNear(6, 0.2)));
  EXPECT_THAT(bound.stages[1], testing::FieldsAre("render", "UnityGfxDeviceW", testing::DoubleNear(4, 0.2)));
}

TEST(Unreal, IsBoundByTheStageThatIsBusyAllTheTime) {
  GameTrace game;
  const writer::Task logic = game.thread("GameThread");
  const writer::Task renderer = game.thread("RenderThread 1");
  const writer::Task rhi = game.thread("RHIThread");
  game.run(renderer, 0, 1500);
  for (int frame = 1; frame <= 50; ++frame) {
    game.wake(renderer, frame * 25 - 1, logic);
    game.run(logic, frame * 25 - 0.9, frame * 25 + 8);
    game.wake(renderer, frame * 25, rhi);
    game.work_and_swap(rhi, frame * 25 + 0.1, 5);
  }
  const Analyzed result = game.analyze();
  EXPECT_EQ(result.app().engine->id, "unreal");
  EXPECT_THAT(text_of(result), HasSubstr("CPU-bound at 40 FPS, on RenderThread 1."));
  EXPECT_THAT(text_of(result), HasSubstr("cull distances"));
}

TEST(ReactNative, HasAStallWhereItsJavaScriptThreadIsStuck) {
  GameTrace app;
  const writer::Task script = app.thread("mqt_v_js");
  app.run(app.ui, 0, 1);
  for (int frame = 1; frame <= 10; ++frame)
    app.draw(frame, frame * app.period, frame * app.period + 2, frame * app.period + 4);
  app.run(script, 300, 340);
  app.run(script, 400, 900);
  app.run(app.worker, 400, 1000);
  const Analyzed result = app.analyze();
  EXPECT_EQ(result.app().engine->id, "react-native");
  ASSERT_EQ(*result.app().summary.stalls, 1);
  EXPECT_EQ(result.app().incidents.at(0).span, between_ms(400, 900));
  EXPECT_THAT(text_of(result), HasSubstr("Work on the JavaScript thread: unmarked code on mqt_v_js"));
}

TEST(ADriversSliceInAnInterrupt, IsNoSectionOfTheThreadThatHadTheCpu) {
  const frameowl::Run run =
      read_any_trace(open_memory("# tracer: nop\n"
                                 " game-7 (7) [001] .... 1.000: tracing_mark_write: B|7|update\n"
                                 " game-7 (7) [001] d.h2 1.001: tracing_mark_write: B|7|vblank_irq\n"
                                 " game-7 (7) [001] d.h2 1.002: tracing_mark_write: E|7\n"
                                 " game-7 (7) [001] .... 1.003: tracing_mark_write: E|7\n"),
                     "file", 1);
  ASSERT_EQ(run.threads.at(0).slices.size(), 1);
  EXPECT_EQ(run.threads[0].slices[0].interval().length(), 3 * kMillisecond);
}

TEST(Views, AreToldFromCompose) {
  GameTrace app;
  app.draw(1, 17, 20, 22);
  EXPECT_EQ(app.analyze().app().engine->id, "views");
  app.slice(app.ui, 18, 19, "Recomposer:recompose");
  EXPECT_EQ(app.analyze().app().engine->id, "compose");
}

TEST(Views, AreHeldToATargetInBothDirections) {
  Phone slow;
  Phone sparse;
  slow.vsyncs(0, 10, 90);
  sparse.vsyncs(0, 10, 90);
  for (int frame = 1; frame <= 40; ++frame) {
    slow.report(frame, frame * 20, frame * 20 + 15, writer::kAppDeadlineMissed, writer::Present::kLate);
    sparse.report(frame, frame * 20, frame * 20 + 4);
  }
  EXPECT_EQ(late_of(slow.analyze()), 40);
  EXPECT_EQ(late_of(slow.analyze({.target_fps = 100})), 40);
  EXPECT_EQ(late_of(slow.analyze({.target_fps = 50})), 0);
  EXPECT_EQ(late_of(sparse.analyze()), 0);
  EXPECT_EQ(late_of(sparse.analyze({.target_fps = 50})), 0);
  const Analyzed held = sparse.analyze({.target_fps = 100});
  EXPECT_EQ(late_of(held), 39);
  EXPECT_EQ(held.app().culprits.at(0).culprit.form, "held-back");
  EXPECT_EQ(sparse.analyze({.target_fps = 200}).app().culprits.at(0).culprit.form, "slow-display");
}

TEST(Engines, HaveAllTheirWordsInChinese) {
  const catalog::WritingIn chinese(catalog::Language::kChinese);
  for (const catalog::Engine& engine : catalog::engines()) {
    for (const auto* words : {&engine.titles, &engine.fixes}) {
      for (const auto& [id, message] : *words)
        EXPECT_NE(catalog::spelled(message), message.english()) << engine.id << id;
    }
  }
}

}  // namespace
}  // namespace frameowl::test
