#pragma once

#include "analysis/result/recording_summary.h"
#include "model/live/recording.h"

namespace frameowl::recorded {

Aging measure_aging(const Recording& recording, Interval window);

}  // namespace frameowl::recorded
