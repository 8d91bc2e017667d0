#pragma once

#include "capture_config/document.h"
#include "capture_config/report.h"

namespace frameowl::config {

constexpr int kMaxNesting = 64;

// Parses the report's text as Perfetto's text format, which is stricter than protobuf's own. Goes on
// after a mistake, so that one run finds them all. Knows no schema. Throws beyond kMaxNesting.
Document parse_text(Report& report);

}  // namespace frameowl::config
