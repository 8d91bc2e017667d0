#pragma once

#include "analysis/frames/trace_view.h"
#include "analysis/result/health.h"

namespace frameowl {

// What was lost in `window`, and which sources the trace lacks.
Health check_health(const TraceView& view, Interval window);

// The second half of that.
void add_missing_sources(const TraceView& view, Health& health);

}  // namespace frameowl
