#pragma once

#include <string>
#include <vector>

#include "capture_config/estimate.h"
#include "capture_config/problem.h"

namespace frameowl::config {

// `repaired` is what --fix took care of, and `problems` what is still there.
std::string lint_text(const std::string& file, const std::vector<Problem>& problems,
                      const std::vector<Problem>& repaired);
std::string lint_json(const std::vector<Problem>& problems, const std::vector<Problem>& repaired);

std::string estimate_text(const Estimate& estimate);
std::string estimate_json(const Estimate& estimate);

constexpr std::string_view name_of(Severity severity) {
  return severity == Severity::kError ? "error" : "warning";
}

constexpr std::string_view name_of(Basis basis) {
  return basis == Basis::kMeasured ? "measured" : basis == Basis::kAssumed ? "assumed" : "unknown";
}

}  // namespace frameowl::config
