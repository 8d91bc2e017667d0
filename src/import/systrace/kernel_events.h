#pragma once

#include "import/systrace/event_line.h"
#include "import/systrace/piece.h"

namespace frameowl::systrace {

// Adds the event if the model has a place for it. False if it has, but the arguments cannot be read.
bool add_kernel_event(const EventLine& line, Piece& piece);

}  // namespace frameowl::systrace
