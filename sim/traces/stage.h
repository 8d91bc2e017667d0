#pragma once

#include "sim/traces/dice.h"
#include "sim/traces/machine.h"
#include "sim/traces/scene.h"

namespace frameowl::sim {

struct AppThreads {
  SimThread* ui;
  // RenderThread, or a game's loop.
  SimThread* render;
  SimThread* gpu_completion;
  SimThread* binder;
  SimThread* heap_daemon;
  SimThread* jit;
  SimThread* worker;
};

struct SystemThreads {
  SimThread* surfaceflinger;
  SimThread* vsync;
  SimThread* server_binder;
  SimThread* activity_manager;
  SimThread* zygote;
  SimThread* kswapd;
  SimThread* kworker;
  // One for each big core.
  std::vector<SimThread*> hogs;
  std::vector<SimThread*> background;
};

// What all parts of a scene share: the phone, its threads, and the trace that is being recorded.
struct Stage {
  explicit Stage(const SceneOptions& scene_options);

  // `count` hundredths of a refresh period, give or take.
  Nanos percent(int count) { return dice.about(period * count / 100); }
  bool has_timeline() const { return options.drawing != Drawing::kViewsWithoutTimeline; }

  const SceneOptions& options;
  const Nanos start;
  Nanos period;
  Dice dice;
  perfetto::writer::TraceWriter trace;
  Machine machine;
  AppThreads app;
  SystemThreads system;
  // While set, the governor leaves the big cores' frequency alone.
  bool frequency_pinned = false;
  // Once set, whatever repeats stops.
  bool over = false;
};

}  // namespace frameowl::sim
