#pragma once

#include <memory>

#include "os/deadline.h"

// Ctrl-C, SIGTERM and a closed terminal, as a request to stop cleanly. For the main thread.
namespace frameowl {

// From the first call on, those signals cancel the newest cancellation and end nothing else.
std::shared_ptr<Cancellation> cancelled_by_interruption();
bool interrupted();

}  // namespace frameowl
