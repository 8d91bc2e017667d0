#pragma once

#include <string_view>

#include "catalog/metrics.h"

namespace frameowl::metrics::ios {

// The RawEvent::source that a live metric comes from, by the start of its source in the registry.
std::string_view source_of(const Metric& metric);

}  // namespace frameowl::metrics::ios
