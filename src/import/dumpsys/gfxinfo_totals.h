#pragma once

#include <map>
#include <string>
#include <string_view>

#include "model/reported.h"

namespace frameowl::dumpsys {

// The summary of one process in one dump.
struct GfxinfoTotals {
  // Counting starts again at each `reset`.
  std::string since;
  // By their labels in lower case.
  std::map<std::string, double> values;
  std::map<int, std::int64_t> histogram;

  // Skips a line that is not part of a summary.
  void add_line(std::string_view line);
  double frames() const;
};

// Adds up the counts. Percentiles cannot be added, so those of several summaries are left out.
void add_totals(const GfxinfoTotals& totals, ReportedApp& app);

}  // namespace frameowl::dumpsys
