#pragma once

#include "views/json/json.h"
#include "workflows/trends/history.h"

namespace frameowl::compare {

// The schema Trends of docs/openapi.yaml.
Json to_json(const History& history);

}  // namespace frameowl::compare
