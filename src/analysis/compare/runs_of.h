#pragma once

#include <string>
#include <vector>

#include "analysis/compare/run.h"
#include "analysis/result/analysis.h"
#include "model/trace.h"

namespace frameowl::compare {

// The run of the analysis's first app; or each iteration of each benchmark. A recording's scenes follow it,
// if they are asked for.
std::vector<Run> runs_of(const Trace& trace, const Analysis& analysis, const std::string& file,
                         bool with_scenes);

}  // namespace frameowl::compare
