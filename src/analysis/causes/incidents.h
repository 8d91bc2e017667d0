#pragma once

#include <span>

#include "analysis/frames/trace_view.h"
#include "analysis/result/app.h"

namespace frameowl {

// Fills each app's incidents and culprits, and ties its late and dropped frames to them.
void explain_incidents(const TraceView& view, std::span<App> apps, Interval window, unsigned threads);

}  // namespace frameowl
