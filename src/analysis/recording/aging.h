#pragma once

#include "analysis/result/recording_summary.h"
#include "model/run.h"

namespace frameowl {

Aging measure_aging(const Run& run, Interval window);

}  // namespace frameowl
