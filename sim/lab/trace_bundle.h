#pragma once

#include <string>
#include <vector>

#include "base/units.h"

namespace frameowl::sim {

struct TraceBundle {
  std::string udid;
  Nanos uptime_at_start = 0;
  Nanos duration = 0;
  std::string end_reason;
  // From the trace's start.
  std::vector<Nanos> swaps;
  std::vector<Nanos> second_display_swaps;
};

// A new folder with toc.xml and SCHEMA.xml for each table, in the form of `xctrace export`.
void write_bundle(const std::string& folder, const TraceBundle& trace);

}  // namespace frameowl::sim
