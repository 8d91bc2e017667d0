#pragma once

#include "catalog/metrics.h"
#include "json/json.h"

namespace frameowl::charts {

Json metric_json(const metrics::Metric& metric);
// {"metrics": [...]}; of every platform for an empty one.
Json registry_json(std::string_view platform);

}  // namespace frameowl::charts
