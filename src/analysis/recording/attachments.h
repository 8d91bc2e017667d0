#pragma once

#include <vector>

#include "analysis/result/recording_summary.h"
#include "model/run.h"

namespace frameowl {

// One whose description cannot be read has no incidents.
std::vector<AttachedTrace> attached_traces(const Run& run, Interval window);

// One whose clock was not bridged stands at the moment at which its trace was saved.
std::vector<Incident> incidents_of(const std::vector<AttachedTrace>& traces, Interval window);

std::vector<Jank> longest_janks(const Run& run, Interval window);

}  // namespace frameowl
