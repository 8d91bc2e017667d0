#pragma once

#include <span>

#include "analysis/frames/trace_view.h"
#include "catalog/engines.h"

namespace frameowl {

// A pace that an app kept with no time to spare is all that it could do, and not what it meant to. Such
// frames of one surface's swaps get the pace that it kept at ease before or after them, or else the
// display's.
void replace_forced_paces(const TraceView& view, const catalog::Engine& engine, std::span<Frame> frames);

}  // namespace frameowl
