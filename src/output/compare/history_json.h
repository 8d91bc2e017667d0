#pragma once

#include "gate/budget/history.h"
#include "json/json.h"

namespace frameowl::compare {

// The schema Trends of docs/openapi.yaml.
Json to_json(const History& history);

}  // namespace frameowl::compare
