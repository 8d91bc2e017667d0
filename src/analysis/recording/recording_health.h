#pragma once

#include "analysis/recording/stillness.h"
#include "analysis/result/health.h"
#include "model/live/recording.h"

namespace frameowl::recorded {

// Whether it keeps a gate from passing.
inline bool is_caveat(const Problem& problem) {
  return problem.makes_partial || problem.kind == kPossibleFreeze;
}

// `span` is the whole recording.
Health check_health(const Recording& recording, Interval span, Interval window);

// What a reader of all of it must know before any number: its faults, and a possible freeze.
std::vector<Problem> caveats_of(const Recording& recording);

}  // namespace frameowl::recorded
