#pragma once

#include <string>
#include <string_view>

#include "base/units.h"

// An ftrace bundle's place in time, found without decoding its events. Both throw protozero::exception.
namespace frameowl::perfetto {

// On the boot clock, from its first event to its last. `end` is before `start` if it has none.
Interval times_of_bundle(std::string_view bundle);
// Without the events after `span`, and without those before it that do not tell what a CPU runs.
std::string bundle_within(std::string_view bundle, Interval span);

}  // namespace frameowl::perfetto
