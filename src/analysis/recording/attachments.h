#pragma once

#include <vector>

#include "analysis/result/recording_summary.h"
#include "model/live/recording.h"

namespace frameowl::recorded {

// One whose description cannot be read has no incidents.
std::vector<AttachedTrace> attached_traces(const Recording& recording, Interval window);

// One whose clock was not bridged stands at the moment at which its trace was saved.
std::vector<Incident> incidents_of(const std::vector<AttachedTrace>& traces, Interval window);

std::vector<Jank> longest_janks(const Recording& recording, Interval window);

}  // namespace frameowl::recorded
