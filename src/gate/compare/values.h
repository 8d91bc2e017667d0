#pragma once

#include "analysis/result/analysis.h"
#include "gate/compare/trial.h"
#include "model/run.h"

// The parts of runs_of(). Each adds numbers of the analysis's first app to a trial, with their noise.
namespace frameowl::compare {

// frame_values.cpp: those that the app names, and its start-up.
void add_frame_values(const Run& run, const Analysis& analysis, Trial& trial);

// cause_values.cpp
void add_cause_values(const Run& run, const Analysis& analysis, Trial& trial);

// work_values.cpp: its threads, its sections and its findings.
void add_work_values(const Run& run, const App& app, Trial& trial);

// counter_values.cpp: its own counters, and the GPU's.
void add_counter_values(const Analysis& analysis, Trial& trial);
// series_values.cpp
void add_series_values(const Run& run, const Analysis& analysis, Trial& trial);

// doubts.cpp, last of all: what each value's sources did not see.
void add_doubts(const Analysis& analysis, Trial& trial);

}  // namespace frameowl::compare
