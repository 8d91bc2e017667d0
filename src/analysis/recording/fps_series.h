#pragma once

#include <vector>

#include "analysis/recording/columns.h"
#include "analysis/result/app.h"

namespace frameowl::recorded {

// fps_median, fps_stability, fps_variability, fps_variance and fps_drop, of the range alone.
std::vector<NamedValue> describe_fps_series(const Recording& recording, Interval range);

}  // namespace frameowl::recorded
