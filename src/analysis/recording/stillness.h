#pragma once

#include <optional>
#include <string_view>

#include "analysis/result/health.h"
#include "model/live/recording.h"

// Time in which the screen was watched, and which no frame time accounts for.
namespace frameowl::recorded {

// A note if the app may have been frozen, or else if it rested for much of the range.
std::optional<Problem> check_stillness(const Recording& recording, Interval range);

}  // namespace frameowl::recorded
