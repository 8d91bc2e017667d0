#pragma once

#include <vector>

#include "analysis/findings/scope.h"
#include "analysis/result/finding.h"

namespace frameowl {

// What is wrong in the window as a whole, most important first. The apps have their frames, and may be none.
std::vector<Finding> find_all(const findings::Scope& scope, unsigned threads);

// Leaves those about the device and about `apps`.
void drop_findings_of_others(const std::vector<App>& apps, std::vector<Finding>& findings);

}  // namespace frameowl
