#pragma once

#include "sim/android/perfetto/ftrace_setup.h"
#include "sim/android/perfetto/service.h"
#include "sim/traces/scene.h"

namespace frameowl::sim::android {

// As a trace tells it.
perfetto::writer::Config config_of(const config::Node& root, const FtraceSetup& ftrace);
// What the app did in `window`.
SceneOptions scene_of(Phone& phone, Interval window, perfetto::writer::Config config);

// The file of a recording that ran during `window`: what the app did then, as far as the config's sources see
// it and its buffers keep it.
std::string read_back(Phone& phone, const config::Node& root, Interval window,
                      const std::vector<ReceivedTrigger>& triggers);

}  // namespace frameowl::sim::android
