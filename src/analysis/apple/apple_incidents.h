#pragma once

#include "analysis/frames/trace_view.h"
#include "analysis/result/app.h"

namespace frameowl::apple {

// Joins the hitches and hangs that the app has as incidents to its main thread, and finds its hangs where the
// run lists none.
void explain_delays(const TraceView& view, Interval window, App& app);

}  // namespace frameowl::apple
