#pragma once

#include <cstddef>
#include <string>

#include "analysis/result/analysis.h"
#include "model/run.h"

namespace frameowl::html {

struct ReportOptions {
  // The trace's path. Only its last part goes into the report, which is sent to other people.
  std::string file;
  // No timeline is added once those before it have taken this much.
  std::size_t timeline_bytes = 5'000'000;
  // A recording's screenshots share this much.
  std::size_t screenshot_bytes = 10'000'000;
};

// All that the page shows, as the JSON that web/src/data/wire.ts describes or, for a recording, the
// TesterReport of docs/openapi.yaml.
std::string report_data(const Run& trace, const Analysis& analysis, const ReportOptions& options);

// One HTML file that needs nothing else.
std::string report(const Run& trace, const Analysis& analysis, const ReportOptions& options);

}  // namespace frameowl::html
