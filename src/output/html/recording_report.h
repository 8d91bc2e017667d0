#pragma once

#include "output/html/report.h"

namespace frameowl::html {

// The TesterReport of docs/schemas/reports.yaml, for the analyzed window.
Json recording_report(const Run& run, const Analysis& analysis, const ReportOptions& options);

}  // namespace frameowl::html
