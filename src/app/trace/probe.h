#pragma once

#include "app/trace/one_trace.h"
#include "app/trace/results.h"

namespace frameowl::tracing {

constexpr Nanos kUsualProbe = 3 * kSecond;

// Runs the config briefly and without its triggers. Tags and the command play no part.
Probe probe(const Target& target, const TraceOptions& options, const Sink& sink);

}  // namespace frameowl::tracing
