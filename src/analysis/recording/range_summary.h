#pragma once

#include <vector>

#include "analysis/result/recording_summary.h"
#include "model/live/recording.h"

namespace frameowl {

// Takes time in proportion to the range, not to the recording.
RangeSummary summarize_range(const Recording& recording, Interval range, unsigned threads = 1);

// The frame times of the frames shown in the range, split at each pause and gap.
std::vector<Segment> frame_segments(const Recording& recording, Interval range);

// Late if it was shown after it was due; unknown where the phone does not say when that was.
inline Verdict verdict_of(const Present& frame) {
  if (!frame.slack) return Verdict::kUnknown;
  return *frame.slack < 0 ? Verdict::kLate : Verdict::kOnTime;
}

}  // namespace frameowl
