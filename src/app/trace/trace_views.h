#pragma once

#include <string>

#include "app/trace/results.h"
#include "json/json.h"

namespace frameowl::tracing {

std::string to_text(const Probe& probe);
Json to_json(const Probe& probe);

std::string to_text(const FlightSummary& summary);
Json to_json(const FlightSummary& summary);

}  // namespace frameowl::tracing
