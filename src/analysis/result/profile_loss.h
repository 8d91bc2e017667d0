#pragma once

#include <string_view>

#include "analysis/result/health.h"

namespace frameowl {

constexpr std::string_view kStackSamplesLost = "stack-samples-lost";
constexpr std::string_view kHeapProfileIncomplete = "heap-profile-incomplete";

// The profilers have buffers of their own, so what they lose spoils only the findings made from them.
inline bool spoils_frames(const Problem& problem) {
  return problem.makes_partial && problem.kind != kStackSamplesLost && problem.kind != kHeapProfileIncomplete;
}

}  // namespace frameowl
