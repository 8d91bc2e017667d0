#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "model/tally.h"

namespace frameowl::dumpsys {

// The summary of one process in one dump.
struct GfxinfoTotals {
  // Counting starts again at each `reset`.
  std::string since;
  // By their labels in lower case.
  std::map<std::string, double> values;
  // The count of frames for each whole number of milliseconds at which a bucket starts.
  std::map<int, std::int64_t> histogram;

  // Skips a line that is not part of a summary.
  void add_line(std::string_view line);
  // Adds up the counts. Percentiles cannot be added, so those of several summaries are left out.
  void add(const GfxinfoTotals& later);
  double frames() const;

  // Under the catalog's names for them. One that lies beyond its histogram has no value.
  std::vector<Tally> tallies(ProcessId process) const;
};

}  // namespace frameowl::dumpsys
