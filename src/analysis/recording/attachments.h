#pragma once

#include <vector>

#include "analysis/result/recording_summary.h"
#include "model/run.h"

namespace frameowl {

// That of an excerpt of --causes, whose incidents the recording has apart from it.
constexpr const char* kWorstTrigger = "trigger-worst";

// One whose description cannot be read has no incidents.
std::vector<AttachedTrace> attached_traces(const Run& run, Interval window);

// A trace may begin before its recording, and end after it. This leaves out the incidents of those times.
void limit_to_recording(AttachedTrace& trace, Nanos end = kMaxTime);
// If the trace's clock was not bridged, it stands at the moment at which the trace was saved.
Incident on_recording_clock(Incident incident, const AttachedTrace& trace);

// Whether that is not the one by which its causes were found.
bool has_another_target(const Run& run, std::optional<double> target_fps);

// Those that --causes found, and from other times those of `traces`.
std::vector<Incident> incidents_of(const Run& run, const std::vector<AttachedTrace>& traces, Interval window,
                                   std::optional<double> target_fps = {});
// Those that nothing in the recording rules out.
std::vector<Cause> unchecked_causes_of(const Run& run, const App& app);

std::vector<Jank> longest_janks(const Run& run, Interval window);

}  // namespace frameowl
