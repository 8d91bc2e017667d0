#pragma once

#include <array>

#include "formats/xctrace/export.h"
#include "lab/attempt.h"

// Each check throws Failed.
namespace frameowl::lab {

constexpr std::array<const char*, 3> kTraceTables = {"time-info", "device-display-info",
                                                     "displayed-surfaces-interval"};

void check_template(const Attempt& attempt);
void check_notice(Attempt& attempt);
// Returns the tables of a complete trace.
xctrace::Export check_trace(Attempt& attempt);

}  // namespace frameowl::lab
