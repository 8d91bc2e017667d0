#pragma once

#include <optional>
#include <string_view>

#include "analysis/frames/slice_names.h"

// What a name alone says about the time spent under it.
namespace frameowl {

// The cause of the time that a thread runs, or sleeps, inside a slice with that role.
std::optional<Cause> cause_of_running(SliceRole role);
std::optional<Cause> cause_of_sleeping(SliceRole role);

// The cause of an uninterruptible sleep in that kernel function.
Cause cause_in_kernel(std::string_view function);

}  // namespace frameowl
