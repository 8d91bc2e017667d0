#pragma once

#include <functional>

#include "sim/traces/stage.h"

namespace frameowl::sim {

// Starts the app's process and activity, as system_server and the zygote do, then calls `resumed`.
void launch_app(Stage& stage, Script::Step resumed);

// Tells system_server that the first frame has been drawn.
void finish_launch(Stage& stage);

}  // namespace frameowl::sim
