#pragma once

#include <string_view>

#include "base/message.h"

namespace frameowl::catalog {

// A unit for a reader. All but one are symbols or ids, which no language changes.
inline Message unit_words(std::string_view unit) { return unit == "% of a core" ? say("% of a core") : unit; }

}  // namespace frameowl::catalog
