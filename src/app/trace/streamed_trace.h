#pragma once

#include <memory>

#include "app/trace/target.h"
#include "base/clock.h"
#include "devices/live/trace_source.h"

namespace frameowl::tracing {

// config::causes_config(), streamed from an Android phone. Returns once the app is being traced, and throws
// if it cannot be. `clock` is the recording's.
std::unique_ptr<devices::TraceSource> stream_trace(Target target, Clock clock);

}  // namespace frameowl::tracing
