#pragma once

#include <array>

#include "app/lab/attempt.h"
#include "import/xctrace/export.h"

// Each check throws Failed.
namespace frameowl::lab {

constexpr std::array<const char*, 3> kTraceTables = {"time-info", "device-display-info",
                                                     "displayed-surfaces-interval"};

void check_template(const Attempt& attempt);
void check_notice(Attempt& attempt);
// Returns the tables of a complete trace.
xctrace::Export check_trace(Attempt& attempt);

}  // namespace frameowl::lab
