#pragma once

#include <span>
#include <vector>

#include "analysis/causes/span.h"
#include "model/run.h"

namespace frameowl {

struct CpuUser {
  ThreadId thread = kNone;
  Nanos time = 0;
};

// Both take a thread's waits for a CPU, in order of time.
bool were_cpus_full(const Run& run, std::span<const Span* const> waits);
// The three that ran longest in its place.
std::vector<CpuUser> top_cpu_users(std::span<const Span* const> waits);

}  // namespace frameowl
