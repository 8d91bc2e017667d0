#pragma once

#include "analysis/result/analysis.h"
#include "model/run.h"

// What a run holds beside its frames and threads. Each adds nothing to a run that lacks it.
namespace frameowl {

// The apps' own counters, the GPU's, and the GPU's work for each app.
void add_counters(const Run& run, Analysis& analysis);

// The figures that another tool worked out, and the steps of a frame in Flutter's own timeline.
void add_tools_values(const Run& run, Analysis& analysis);

}  // namespace frameowl
