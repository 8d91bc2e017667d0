#pragma once

#include "analysis/frames/trace_view.h"

namespace frameowl::apple {

// Fills the incident's breakdown, threads and calls from what the thread did in that time, as for a stall on
// Android. False, and nothing is changed, if the run shows nothing of that time.
bool explain_work(const TraceView& view, const Work& work, Incident& incident);

}  // namespace frameowl::apple
