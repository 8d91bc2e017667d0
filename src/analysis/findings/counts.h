#pragma once

#include <set>
#include <string_view>
#include <vector>

#include "analysis/findings/scope.h"
#include "analysis/result/analysis.h"

namespace frameowl::findings {

// What a run holds that findings are made from, by the names in their entries' `sources`.
using Inputs = std::set<std::string_view>;

Inputs sources_of(const TraceView& view);
// Of a recording, which has no threads.
Inputs sources_of_gauges(const Run& run, const App& app);
Inputs with_those_of(const AppActivity& activity, Inputs sources);

// For App::finding_counts. A finding that is absent counts as 0 only where all of its sources are there.
std::vector<NamedValue> count_findings(const Run& run, const Analysis& analysis, const App& app,
                                       const Inputs& sources);

}  // namespace frameowl::findings
