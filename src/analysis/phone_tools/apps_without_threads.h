#pragma once

#include "analysis/result/analysis.h"
#include "model/run.h"

namespace frameowl {

// An app for each process whose threads the run lacks, from what the phone's own tools listed, judged or
// counted of it. `has_end`: the user set the window's end.
std::vector<App> apps_without_threads(const Run& run, Interval window, bool has_end,
                                      std::optional<double> target_fps);

// The process that has its tallies, and its whole name.
ProcessId process_of_benchmark(const Run& run, const App& benchmark);

// The benchmark's metric whose impossible values the tally counts for each iteration; else empty.
std::string_view metric_left_out(const Tally& tally);
// Whether an iteration's value of that name is made of that metric's samples.
bool is_made_of_samples(std::string_view value, std::string_view metric);

}  // namespace frameowl
