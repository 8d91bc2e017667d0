#pragma once

#include "analysis/analyze.h"

namespace frameowl {

// For a run that has the threads of an iPhone. Its frames are judged by Core Animation, which lists the late
// ones as hitches; from there on its incidents are explained as Android's are.
void add_apple_apps(const Run& run, const AnalysisOptions& options, Analysis& analysis);

}  // namespace frameowl
