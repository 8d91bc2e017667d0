#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/result/cause.h"
#include "base/units.h"
#include "sim/perfetto_writer/encoding.h"
#include "sim/perfetto_writer/records.h"

// Simulated Perfetto traces of an app whose late frames have known causes.
namespace frameowl::sim {

constexpr std::string_view kScenePackage = "com.example.owl";
constexpr std::int32_t kScenePid = 4200;

enum class Drawing {
  kViews,                 // Choreographer and RenderThread, with FrameTimeline
  kViewsWithoutTimeline,  // the same, as Android 11 records it
  kGame,                  // one thread that only swaps buffers
};

// One late frame. `cause` costs it over two refresh periods, and `also` two fifths of that.
struct Jank {
  Cause cause = Cause::kUiWork;
  std::optional<Cause> also;
};

// A frame that starts at a given vsync, and that `cause` makes `cost` longer than the usual.
struct Cue {
  Nanos vsync = 0;
  Nanos period = 0;
  Nanos cost = 0;
  Cause cause = Cause::kUiWork;
  // Of a game: what this frame takes on its thread and on the GPU. 0 is the usual.
  Nanos cpu_work = 0;
  Nanos gpu_work = 0;
};

// What limits a game. Each 0 is the usual: light work, paced by the display.
struct GameLoad {
  // It sleeps on a timer until the next frame is due.
  double cap_fps = 0;
  Nanos cpu_work = 0;
  Nanos gpu_work = 0;
  // SurfaceFlinger counts the buffers of its layer, which shows when it took each.
  bool counts_buffers = false;
};

// Frames at set times, in place of flings: what a simulated phone drew while it was traced.
struct Playback {
  // On the boot clock. It starts at a vsync.
  Interval span;
  Nanos monotonic_at_start = 0;
  std::int32_t pid = kScenePid;
  int android_sdk = 0;
  std::vector<Cue> cues;
  perfetto::writer::Config config;
  std::string_view process = kScenePackage;
  // Even. Scenes that follow each other in one trace must differ in their tokens and cookies.
  std::optional<std::int64_t> first_token = {};
};

struct SceneOptions {
  std::uint64_t seed = 1;
  int refresh_hz = 60;
  Drawing drawing = Drawing::kViews;
  bool cold_start = false;
  // The app draws in flings: first one with `smooth_frames`, then a short one around each jank.
  int smooth_frames = 20;
  // PerfDog counts a jank only after three frame times, which takes four frames.
  int frames_before_jank = 3;
  std::vector<Jank> janks;
  perfetto::writer::Encoding encoding;
  std::optional<Playback> playback;
  GameLoad game;
};

struct PlantedJank {
  Jank jank;
  // From the start of the frame until it was shown.
  Interval span;
  // What `jank.cause` was made to cost.
  Nanos cost = 0;
  // An account of `jank.cause` should mention one of these.
  std::vector<std::string> culprits;
};

struct Scene {
  std::string trace;
  std::size_t frames = 0;
  // In the order of SceneOptions::janks.
  std::vector<PlantedJank> planted;
  // From the launch request to the end of the first frame's drawing.
  std::optional<Interval> startup;
};

// The same options give the same bytes on every machine.
Scene make_scene(const SceneOptions& options);

// The scene of examples/scroll.perfetto-trace.
SceneOptions example_scene();

}  // namespace frameowl::sim
