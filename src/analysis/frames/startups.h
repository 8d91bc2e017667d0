#pragma once

#include <string_view>
#include <vector>

#include "analysis/frames/trace_view.h"
#include "analysis/result/app.h"

namespace frameowl {

// A request to show an activity, as system_server saw it.
struct Launch {
  std::string_view package;
  Interval span;
  Startup::Kind kind = Startup::Kind::kUnknown;
  // The process that ran the activity, whatever its name; kNone if the trace does not show it.
  ProcessId host = kNone;
};

// Sorted by start.
std::vector<Launch> find_launches(const TraceView& view);

// The start-ups that `process`, which has that name, took part in.
std::vector<Startup> find_startups(const TraceView& view, const std::vector<Launch>& launches,
                                   ProcessId process, std::string_view name);

}  // namespace frameowl
