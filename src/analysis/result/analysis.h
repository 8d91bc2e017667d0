#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "analysis/result/app.h"
#include "analysis/result/finding.h"
#include "analysis/result/health.h"

namespace frameowl {

struct GpuCounters;
struct RecordingSummary;

// Its ids refer to the trace that it was made from.
struct Analysis {
  Interval window;
  Health health;
  // The app under test comes first.
  std::vector<App> apps;
  std::vector<Finding> findings;
  // Null unless the file is a recording.
  std::shared_ptr<const RecordingSummary> recording;
  // Null if the run has none.
  std::shared_ptr<const GpuCounters> gpu_counters;
  // What its frames were judged against, if the user set that.
  std::optional<double> target_fps;
};

}  // namespace frameowl
