#pragma once

#include <span>

#include "analysis/frames/trace_view.h"
#include "analysis/result/app.h"

namespace frameowl {

// Needs the app's incidents. Also sets its engine, and the frames' frame times. `lead_in` are the last
// frames before the window.
FrameSummary summarize_frames(const TraceView& view, App& app, Interval window, std::vector<Frame> lead_in);

}  // namespace frameowl
