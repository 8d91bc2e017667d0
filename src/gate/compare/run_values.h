#pragma once

#include <span>
#include <string>
#include <vector>

#include "analysis/result/analysis.h"
#include "gate/compare/trial.h"
#include "model/run.h"

// The parts of runs_of(). Each adds numbers to a run, or the noise of those that it has.
namespace frameowl::compare {

// After a recorded metric's id.
constexpr std::string_view kMaxSuffix = ".max";
constexpr std::string_view kMinSuffix = ".min";

// frame_values.cpp. `late` has an event for each late or dropped frame.
void add_frame_values(const App& app, std::span<const Segment> segments, std::span<const Event> late,
                      Trial& run);

// cause_values.cpp. The run has its length and its checked causes.
std::string cause_value_name(Cause cause, std::string_view part);
void add_cause_values(const App& app, Interval window, Trial& run);

// trace_values.cpp: a count for each finding, and how hot the phone was.
std::vector<std::string> finding_value_names();
void add_trace_values(const Run& trace, const Analysis& analysis, Trial& run);

// recorded_values.cpp
void add_recorded_values(const Run& recording, const Analysis& analysis, Trial& run);

}  // namespace frameowl::compare
