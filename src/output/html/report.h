#pragma once

#include <cstddef>
#include <string>

#include "analysis/result/analysis.h"
#include "gate/budget/verdict.h"
#include "json/json.h"
#include "model/run.h"
#include "output/html/strangers.h"

namespace frameowl::html {

struct ReportOptions {
  // The trace's path. Only its last part goes into the report, which is sent to other people.
  std::string file;
  // No timeline is added once those before it have taken this much.
  std::size_t timeline_bytes = 5'000'000;
  // A recording's screenshots share this much.
  std::size_t screenshot_bytes = 10'000'000;
  // Whose names are left out. report() fills it in.
  Strangers strangers;
  compare::RunVerdict verdict;
};

// The result, with what its charts draw: the TraceResult of docs/schemas/trace.yaml.
Json trace_result(const Run& run, const Analysis& analysis, const ReportOptions& options);

// One HTML file that needs nothing else.
std::string report(const Run& run, const Analysis& analysis, ReportOptions options);

}  // namespace frameowl::html
