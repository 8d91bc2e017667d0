#pragma once

#include "import/kdebug/capture.h"
#include "model/run.h"

namespace frameowl::kdebug {

// Threads with their states and wakers, the app's calls, sections, stacks and log, the display's frames, and
// a hitch for each that was late. Its code has no names yet.
Run run_of(const Capture& capture);

}  // namespace frameowl::kdebug
