#pragma once

#include "analysis/result/analysis.h"
#include "model/run.h"

namespace frameowl {

// Of a dump or an Instruments export, with the apps in the file's order. `has_end`: the user set the
// window's end.
Analysis analyze_reported(const Run& trace, Interval window, bool has_end);

}  // namespace frameowl
