#pragma once

#include <string>

#include "workflows/record/results.h"

namespace frameowl::record {

// Derives a recording again from its raw events, by the versions that it names, and compares.
Replay replay(const std::string& path);

}  // namespace frameowl::record
