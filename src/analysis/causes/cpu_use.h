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

// The three threads that ran longest on any CPU during `waits`, which are in order of time. None if a CPU had
// room then.
std::vector<CpuUser> users_of_full_cpus(const Run& run, std::span<const Span* const> waits);

}  // namespace frameowl
