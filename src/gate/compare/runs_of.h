#pragma once

#include <string>
#include <vector>

#include "analysis/result/analysis.h"
#include "gate/compare/trial.h"
#include "model/run.h"

namespace frameowl::compare {

// The run of the analysis's first app; or each iteration of each benchmark. A recording's scenes follow it,
// if they are asked for.
std::vector<Trial> runs_of(const Run& run, const Analysis& analysis, const std::string& file,
                           bool with_scenes);

}  // namespace frameowl::compare
