#pragma once

#include <vector>

#include "analysis/findings/scope.h"
#include "analysis/result/finding.h"

// Each check adds the findings of one kind. docs/findings.md lists their thresholds.
namespace frameowl::findings {

using Findings = std::vector<Finding>;

// display.cpp
void check_vsync(const Scope& scope, Findings& found);
void check_presentation(const Scope& scope, Findings& found);
// buffers.cpp
void check_slow_buffer_calls(const Scope& scope, Findings& found);
void check_buffer_starvation(const Scope& scope, Findings& found);
void check_buffer_stuffing(const Scope& scope, Findings& found);
void check_fence_waits(const Scope& scope, Findings& found);
// frequency.cpp
void check_frequency_under_load(const Scope& scope, Findings& found);
void check_frequency_after_input(const Scope& scope, Findings& found);
// placement.cpp
void check_little_cores(const Scope& scope, Findings& found);
// thermal.cpp
void check_throttling(const Scope& scope, Findings& found);
// memory_pressure.cpp
void check_kills(const Scope& scope, Findings& found);
void check_memory_pressure(const Scope& scope, Findings& found);
// memory_growth.cpp
void check_memory_growth(const Scope& scope, Findings& found);
// stacks.cpp
void check_hot_stacks(const Scope& scope, Findings& found);
void check_unreleased_memory(const Scope& scope, Findings& found);
// threads.cpp
void check_busy_threads(const Scope& scope, Findings& found);
void check_thread_bursts(const Scope& scope, Findings& found);

}  // namespace frameowl::findings
