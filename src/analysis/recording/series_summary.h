#pragma once

#include "analysis/recording/columns.h"
#include "analysis/result/recording_summary.h"

namespace frameowl {

SeriesSummary summarize_series(const Run& run, const Series& series, Interval range);

}  // namespace frameowl
