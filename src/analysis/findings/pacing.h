#pragma once

#include <optional>

#include "analysis/result/app.h"
#include "analysis/result/finding.h"

namespace frameowl::findings {

// Where the app keeps a rate that does not divide the display's. It needs no more than the app's summary.
std::optional<Finding> uneven_pace(const App& app);

}  // namespace frameowl::findings
