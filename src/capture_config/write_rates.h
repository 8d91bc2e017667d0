#pragma once

#include <map>

#include "base/measured.h"
#include "capture_config/document.h"

namespace frameowl::config {

constexpr double kKibPerMib = 1024;

// MiB of central buffer that a data source fills each second, by its name.
using WriteRates = std::map<std::string, double, std::less<>>;

// What a source's `config` block typically writes, in MiB/s. Missing where nothing is typical.
Measured assumed_rate(const Node& source);

}  // namespace frameowl::config
