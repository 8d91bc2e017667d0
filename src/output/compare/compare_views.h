#pragma once

#include <string>

#include "gate/budget/budget.h"
#include "gate/budget/verdict.h"
#include "gate/compare/comparison.h"
#include "json/json.h"
#include "output/compare/page.h"

namespace frameowl::compare {

Page page_of(const Comparison& comparison);
// Which builds were compared, and what went away or came.
Message subheading_of(const Comparison& comparison);
// The schema Comparison of docs/openapi.yaml.
Json to_json(const Comparison& comparison);
// The workbench's page, in one file that needs nothing else.
std::string to_html(const Comparison& comparison);

Page page_of(const CheckResult& result);
// Its "text" makes it a message that Slack's and Mattermost's webhooks take.
Json to_json(const CheckResult& result);
std::string to_junit(const CheckResult& result);
// The schema RunVerdict, or null.
Json to_json(const RunVerdict& verdict);

// Every number of the runs, under the name that a budget gives it.
Page page_of(const Trials& runs);
Json to_json(const Trials& runs);

std::string to_toml(const Budget& budget);

}  // namespace frameowl::compare
