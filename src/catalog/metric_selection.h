#pragma once

#include <string>
#include <vector>

#include "catalog/metrics.h"

namespace frameowl::metrics {

// The metrics whose ids match the glob, in any letter case. An empty platform or glob takes all. Throws if
// there is none.
std::vector<Metric> select_metrics(const std::string& platform, const std::string& glob);

}  // namespace frameowl::metrics
