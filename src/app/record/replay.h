#pragma once

#include <string>

#include "app/record/results.h"

namespace frameowl::recorder {

// Derives a recording again from its raw events, by the versions that it names, and compares.
Replay replay(const std::string& path);

}  // namespace frameowl::recorder
