#pragma once

#include <string_view>
#include <vector>

#include "model/reported.h"

namespace frameowl::dumpsys {

struct Gfxinfo {
  // One for each process, with a surface for each window that has framestats.
  std::vector<ReportedApp> apps;
  // As in Reported.
  std::vector<Interval> gaps;
  // Totals were added up across a `reset`.
  bool was_reset = false;
  std::size_t damaged_rows = 0;
  // The text ends inside a summary or a table, or before the end of a dump that was saved in full.
  bool was_cut = false;
};

// `dumpsys gfxinfo [PACKAGE [framestats]]`, once or polled: a frame that stands in several polls counts once.
// A frame's `completed` is 0 if it was not finished. Other lines are skipped.
Gfxinfo parse_gfxinfo(std::string_view text);

}  // namespace frameowl::dumpsys
