#pragma once

#include "app/trace/results.h"

namespace frameowl::tracing {

// Fills in the health and incidents of `trace`, whose `time` is set. `offset` leads from the trace's clock to
// the host's. A trigger for a frame is about that frame; any other is about the seconds before it.
void explain(std::string_view bytes, const std::string& app, std::optional<Nanos> offset, bool for_frame,
             FlightTrace& trace);

// As Attachment::description has it. `start` is the recording's.
std::string describe_as_attachment(const FlightTrace& trace, Nanos start);

}  // namespace frameowl::tracing
