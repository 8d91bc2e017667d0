#pragma once

#include <string>
#include <vector>

#include "catalog/metrics.h"

namespace frameowl::metrics {

// A line for each; for a single one, all that the registry says of it.
std::string to_text(const std::vector<Metric>& chosen);
std::string to_json(const std::vector<Metric>& chosen);
// The reference in docs/metrics.md: a table for each platform and group.
std::string to_markdown(const std::vector<Metric>& chosen);

}  // namespace frameowl::metrics
