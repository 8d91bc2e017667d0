#pragma once

#include "analysis/analyze.h"

namespace frameowl {

// Of a run that was followed live: its one app, the summary of its series and scenes, and their findings.
void add_followed_app(const Run& run, const AnalysisOptions& options, Analysis& analysis);

}  // namespace frameowl
