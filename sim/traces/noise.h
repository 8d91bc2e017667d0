#pragma once

#include "sim/traces/stage.h"

namespace frameowl::sim {

// Starts what a phone does anyway, until the scene is over. It includes things that look like causes and
// delay no frame, such as concurrent collections, compiling in the background and other threads' I/O.
void start_system_noise(Stage& stage);
void start_app_noise(Stage& stage);

// Now and then, a brief wait of the kind that smooth frames have too.
void add_small_hitch(Stage& stage, Script& script);

}  // namespace frameowl::sim
