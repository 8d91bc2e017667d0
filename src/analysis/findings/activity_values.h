#pragma once

#include <vector>

#include "analysis/findings/scope.h"

namespace frameowl::findings {

// The numbers behind an app's findings, such as dequeue_p99_ms, whether or not they make one.
std::vector<NamedValue> activity_values(const Scope& scope, const AppActivity& activity);

}  // namespace frameowl::findings
