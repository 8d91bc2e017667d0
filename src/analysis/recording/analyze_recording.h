#pragma once

#include "analysis/result/analysis.h"
#include "model/trace.h"

namespace frameowl {

// Of Trace::recording. It has one app.
Analysis analyze_recording(const Trace& trace, Interval window, bool list_frames, unsigned threads);

}  // namespace frameowl
