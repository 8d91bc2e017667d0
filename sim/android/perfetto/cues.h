#pragma once

#include "sim/app/app_model.h"
#include "sim/traces/scene.h"

namespace frameowl::sim::android {

struct ShownFrame {
  Nanos time = 0;
  // What makes a trace show it at that time. Its vsync is on the phone's own count, like `time`.
  Cue cue;
};

// The model's frames in a window. One that ends a jank bears all of its cost.
std::vector<ShownFrame> shown_frames(const AppModel& app, Interval window);

}  // namespace frameowl::sim::android
