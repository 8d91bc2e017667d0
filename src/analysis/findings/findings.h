#pragma once

#include <vector>

#include "analysis/findings/scope.h"
#include "analysis/result/analysis.h"

namespace frameowl {

// What is wrong in the window as a whole, most important first. The apps have their frames, and may be none.
std::vector<Finding> find_all(const findings::Scope& scope, unsigned threads);

// Adds to an analysis whose apps are in their order: where each one's time went, the findings, and their
// counts and numbers. With `only_its_apps`, findings about other processes are left out.
void add_findings(const TraceView& view, Analysis& analysis, bool only_its_apps, unsigned threads);

// Leaves those about the device and about `apps`.
void drop_findings_of_others(const std::vector<App>& apps, std::vector<Finding>& findings);

}  // namespace frameowl
