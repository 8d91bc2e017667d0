#pragma once

#include "analysis/result/health.h"
#include "model/live/recording.h"

namespace frameowl::recorded {

// `span` is the whole recording.
Health check_health(const Recording& recording, Interval span, Interval window);

}  // namespace frameowl::recorded
