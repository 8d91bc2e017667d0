#pragma once

#include <optional>
#include <vector>

#include "analysis/result/recording_summary.h"
#include "model/run.h"

namespace frameowl {

// Takes time in proportion to the range, not to the run.
RangeSummary summarize_range(const Run& run, Interval range, unsigned threads = 1,
                             std::optional<double> target_fps = {});

// The frame times of the frames shown in the range, split at each pause and gap.
std::vector<Segment> frame_segments(const Run& run, Interval range);

}  // namespace frameowl
