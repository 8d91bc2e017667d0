#pragma once

#include <optional>

#include "gate/budget/budget.h"

namespace frameowl::compare {

// What a report begins with.
struct RunVerdict {
  // A run, and each of its scenes, keeps its target if its frame rate is at least this share of it.
  static constexpr double kShareOfTarget = 0.95;

  std::optional<double> target_fps;
  // Empty with neither a target nor a limit. The target's limits are those of line 0.
  std::optional<CheckResult> check;
};

}  // namespace frameowl::compare
