#pragma once

#include <vector>

#include "analysis/result/recording_summary.h"
#include "model/live/recording.h"

namespace frameowl::recorded {

// One whose description cannot be read has no incidents.
std::vector<AttachedTrace> attached_traces(const Recording& recording, Interval window);

// Each stands at the moment at which its trace was saved, since the trace has a clock of its own.
std::vector<Incident> incidents_of(const std::vector<AttachedTrace>& traces);

std::vector<Jank> longest_janks(const Recording& recording, Interval window);

}  // namespace frameowl::recorded
