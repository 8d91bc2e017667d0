#pragma once

#include "model/run.h"

namespace frameowl {

// What a recording published, as a run: each sample at the time that it measures, and what was observed.
Run run_of(Recording recording);

// Whether its samples come from presents, and so are published a tick after the second that they measure.
bool is_lagged(std::string_view metric);

}  // namespace frameowl
