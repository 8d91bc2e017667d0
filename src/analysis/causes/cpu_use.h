#pragma once

#include <span>
#include <vector>

#include "analysis/causes/path_span.h"
#include "model/run.h"

namespace frameowl {

struct CpuUser {
  ThreadId thread = kNone;
  Nanos time = 0;
};

// Both take a thread's waits for a CPU, in order of time.
bool were_cpus_full(const Run& run, std::span<const PathSpan* const> waits);
// The three that ran longest in its place.
std::vector<CpuUser> top_cpu_users(std::span<const PathSpan* const> waits);

}  // namespace frameowl
