#pragma once

#include <optional>
#include <string_view>

#include "model/run.h"

namespace frameowl {

// From the arguments of kFlutterVsyncSlice. Missing unless a display could have that period.
std::optional<double> flutter_budget_ms(std::string_view start_time, std::string_view target_time);

// Takes the median of kFlutterBudgetCounter as the run's refresh period.
void settle_flutter_period(Run& run);

}  // namespace frameowl
