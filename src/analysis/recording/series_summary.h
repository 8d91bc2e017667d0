#pragma once

#include "analysis/recording/columns.h"
#include "analysis/result/recording_summary.h"

namespace frameowl::recorded {

SeriesSummary summarize_series(const Recording& recording, const Series& series, Interval range);

}  // namespace frameowl::recorded
