#pragma once

#include <string>

#include "analysis/result/analysis.h"
#include "gate/budget/verdict.h"
#include "model/run.h"

namespace frameowl::compare {

// Holds one run, which is called `name`, to its target and to the limits of a budget that need no baseline.
// The budget may be empty; `budget_name` is for errors.
RunVerdict verdict_on(const Run& run, const Analysis& analysis, const std::string& name, Budget budget,
                      const Message& budget_name);

}  // namespace frameowl::compare
