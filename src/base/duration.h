#pragma once

#include <string_view>

#include "base/units.h"

namespace frameowl {

// Reads a time such as "1.5", "200ms", "30s", "5m" or "8h"; a bare number is seconds. An error names `flag`.
Nanos parse_duration(std::string_view flag, std::string_view text);

}  // namespace frameowl
