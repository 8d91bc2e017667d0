#pragma once

#include "analysis/result/analysis.h"
#include "model/run.h"

namespace frameowl {

// Of Run::recording. It has one app.
Analysis analyze_recording(const Run& trace, Interval window, bool list_frames, unsigned threads);

}  // namespace frameowl
