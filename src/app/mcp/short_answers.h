#pragma once

#include "app/mcp/workspace.h"
#include "gate/budget/budget.h"
#include "gate/compare/comparison.h"
#include "json/json.h"

// Results for an agent, who pays for each byte: ranked, cut short, and with the ids that lead deeper.
namespace frameowl::mcp {

// `app` is part of a name, or empty for the app under test.
Json short_analysis(const OpenFile& file, const std::string& app);
// `id` is as in the table `incident` of a query on that file.
Json short_incident(const OpenFile& file, std::int64_t id);
Json short_comparison(const compare::Comparison& comparison);
Json short_check(const compare::CheckResult& result);

}  // namespace frameowl::mcp
