#pragma once

#include "analysis/result/finding.h"
#include "analysis/result/recording_summary.h"
#include "model/run.h"

namespace frameowl {

Aging measure_aging(const Run& run, Interval window);
// `aging` is that of the same window.
std::optional<Finding> find_memory_growth(const Run& run, Interval window, const Aging& aging);

}  // namespace frameowl
