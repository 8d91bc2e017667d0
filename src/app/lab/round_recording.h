#pragma once

#include <string>

#include "app/lab/attempt.h"
#include "app/lab/station.h"

namespace frameowl::lab {

// Records the attempt's metric as `frameowl record` does, and exports it as `frameowl export` does.
void record_round(Station& station, const Attempt& attempt, const std::string& leg);

}  // namespace frameowl::lab
