#pragma once

#include <string>
#include <string_view>

#include "gate/budget/budget.h"

namespace frameowl::compare {

constexpr std::size_t kMaxBudgetBytes = std::size_t{256} << 10;

// From TOML in UTF-8. Errors start with `name` and the line. The names of its limits are not checked yet.
Budget parse_budget(std::string_view text, const Message& name);
Budget read_budget(const std::string& path);

// Throws for a name that is neither known nor in one of the runs.
void resolve_names(Budget& budget, const Message& name, const Trials& runs);

}  // namespace frameowl::compare
