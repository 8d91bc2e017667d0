#pragma once

#include <vector>

#include "analysis/result/app.h"
#include "analysis/result/finding.h"
#include "model/trace.h"

namespace frameowl {

// What is wrong in `window` as a whole, most important first. `apps` have their frames, and may be none.
std::vector<Finding> find_all(const Trace& trace, const std::vector<App>& apps, Interval window,
                              unsigned threads);

// Leaves those about the device and about `apps`.
void drop_findings_of_others(const std::vector<App>& apps, std::vector<Finding>& findings);

}  // namespace frameowl
