#pragma once

#include "app/trace/results.h"

namespace frameowl::tracing {

// Fills in the health and incidents of `trace`, whose time and offset are set. A trigger for a frame is about
// that frame; any other is about the seconds before it.
void explain(std::string_view bytes, const std::string& app, bool for_frame, FlightTrace& trace);

}  // namespace frameowl::tracing
