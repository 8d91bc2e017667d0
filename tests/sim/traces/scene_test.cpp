#include "sim/traces/scene.h"

#include <gtest/gtest.h>

#include <cstdlib>

#include "import/perfetto/reader.h"
#include "os/output_file.h"
#include "tests/support/files.h"

namespace frameowl::sim {
namespace {

Run read(const Scene& scene) { return perfetto::read_trace(*open_memory(scene.trace), {}); }

SceneOptions every_cause() {
  SceneOptions options{.refresh_hz = 120, .cold_start = true};
  for (std::size_t cause = 0; cause < static_cast<std::size_t>(Cause::kUnknown); ++cause)
    options.janks.push_back({static_cast<Cause>(cause)});
  return options;
}

bool runs_at(const Thread& thread, Nanos time) {
  return thread.states_from(time)[0].state == ThreadState::kRunning;
}

void expect_consistent(const Run& trace, const Thread& thread) {
  for (const Slice& slice : thread.slices) {
    ASSERT_TRUE(slice.finished() && runs_at(thread, slice.start) && runs_at(thread, slice.end))
        << trace.strings[slice.name];
  }
  for (std::size_t index = 1; index < thread.states.size(); ++index) {
    const StateChange& change = thread.states[index];
    ASSERT_NE(change.state, ThreadState::kUnknown);
    ASSERT_EQ(change.state == ThreadState::kRunning,
              thread.states[index - 1].state == ThreadState::kRunnable);
    if (change.state == ThreadState::kRunnable && change.detail != kNone) {
      ASSERT_TRUE(runs_at(trace.threads[change.detail], change.start));
    }
  }
}

TEST(Scene, SlicesStatesAndWakersAgree) {
  const frameowl::Run trace = read(make_scene(every_cause()));
  EXPECT_TRUE(trace.capture.simulated);
  EXPECT_TRUE(trace.capture.losses.empty());
  ASSERT_GT(trace.threads.size(), 20);
  for (const Thread& thread : trace.threads) expect_consistent(trace, thread);
}

TEST(Scene, PlantedFramesAreLateAndThoseBeforeThemAreNot) {
  const Scene scene = make_scene(every_cause());
  const std::vector<SurfaceFrame> frames = read(scene).surface_frames;
  ASSERT_EQ(frames.size(), scene.frames);
  ASSERT_EQ(scene.planted.size(), static_cast<std::size_t>(Cause::kUnknown));
  for (const PlantedJank& planted : scene.planted) {
    const auto frame = std::ranges::find_if(
        frames, [&](const SurfaceFrame& one) { return one.actual.start == planted.span.start; });
    ASSERT_NE(frame, frames.end());
    EXPECT_EQ(frame->jank,
              planted.jank.cause == Cause::kCompositor ? jank::kCompositorCpuDeadline : jank::kAppDeadline);
    EXPECT_EQ(std::prev(frame)->jank, jank::kNone);
  }
}

TEST(Scene, NoiseMakesNoFrameLate) {
  const frameowl::Run trace = read(make_scene({.refresh_hz = 120, .smooth_frames = 240}));
  ASSERT_EQ(trace.surface_frames.size(), 240);
  for (const SurfaceFrame& frame : trace.surface_frames) ASSERT_EQ(frame.jank, jank::kNone);
}

TEST(Scene, OnlyViewsOnANewPhoneHaveSurfaceFrames) {
  const frameowl::Run game = read(make_scene({.drawing = Drawing::kGame}));
  EXPECT_TRUE(game.surface_frames.empty());
  EXPECT_EQ(game.display_frames.size(), 20);
  const frameowl::Run old = read(make_scene({.drawing = Drawing::kViewsWithoutTimeline}));
  EXPECT_TRUE(old.surface_frames.empty());
  EXPECT_TRUE(old.display_frames.empty());
}

TEST(Scene, TheSeedDecidesTheBytes) {
  EXPECT_TRUE(make_scene({.seed = 2}).trace == make_scene({.seed = 2}).trace);
  EXPECT_FALSE(make_scene({.seed = 2}).trace == make_scene({.seed = 3}).trace);
}

TEST(Scene, TheExampleIsUpToDate) {
  const std::string path = test::source_path("examples/scroll.perfetto-trace");
  const std::string trace = make_scene(example_scene()).trace;
  if (std::getenv("FRAMEOWL_UPDATE_EXAMPLES") != nullptr) write_output(path, trace);
  EXPECT_LT(trace.size(), 300'000);
  EXPECT_TRUE(test::read_file(path) == trace)
      << "Rewrite it: FRAMEOWL_UPDATE_EXAMPLES=1 ./dev test sim_traces";
}

}  // namespace
}  // namespace frameowl::sim
