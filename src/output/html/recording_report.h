#pragma once

#include <string>

#include "model/live/recording.h"
#include "output/html/report.h"

namespace frameowl::html {

// The TesterReport of docs/openapi.yaml, for the analyzed window.
std::string recording_report_data(const Recording& recording, const Analysis& analysis,
                                  const ReportOptions& options);

}  // namespace frameowl::html
