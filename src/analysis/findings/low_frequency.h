#pragma once

#include "analysis/findings/scope.h"

// The time that an app's frames were worked on at half of the top frequency or less, whether or not that
// makes a finding.
namespace frameowl::findings {

Measured cpu_low_frequency_ms(const Scope& scope, const AppActivity& activity);
Measured gpu_low_frequency_ms(const Scope& scope, const AppActivity& activity);

}  // namespace frameowl::findings
