#pragma once

#include "metrics/registry.h"
#include "views/json/json.h"

namespace frameowl::charts {

Json metric_json(const metrics::Metric& metric);
// {"metrics": [...]}; of every platform for an empty one.
Json registry_json(std::string_view platform);

}  // namespace frameowl::charts
