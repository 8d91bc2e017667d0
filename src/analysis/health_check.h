#pragma once

#include "analysis/frames/trace_view.h"
#include "analysis/result/health.h"

namespace frameowl {

// What each source saw of the window, and why not the rest. A result is partial where a source missed time
// that was due, or the run failed.
Health check_health(const Run& run, Interval window);

// The sources that a run with threads lacks, and so the causes that it cannot show.
void add_missing_sources(const TraceView& view, Health& health);

// Whether it keeps a gate from passing.
inline bool is_caveat(const Problem& problem) {
  return problem.makes_partial || problem.kind == kPossibleFreeze;
}

// What a reader of the whole run must know before any number.
std::vector<Problem> caveats_of(const Run& run);

}  // namespace frameowl
