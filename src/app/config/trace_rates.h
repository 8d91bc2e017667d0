#pragma once

#include "capture_config/estimate.h"
#include "model/run.h"

namespace frameowl::config {

// How fast each data source of a recorded trace filled its buffer. Leaves out a source whose buffer
// lost data for a time that the trace does not tell.
WriteRates measure_rates(const Run& trace);

// The estimate for the config `root` at the rates of `trace`. Throws if the trace has none to give.
Estimate estimate_from_trace(const Node& root, const Run& trace);

}  // namespace frameowl::config
