#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "import/dumpsys/gfxinfo_totals.h"
#include "model/capture.h"
#include "model/surface.h"

namespace frameowl::dumpsys {

struct DumpedWindow {
  std::string name;
  // In order of time. A frame's `completed` is 0 if it was not finished.
  std::vector<RenderedFrame> rendered;
};

struct DumpedApp {
  // Empty, and 0, where the text does not say.
  std::string name;
  std::int64_t pid = 0;
  // Those that have framestats.
  std::vector<DumpedWindow> windows;
  GfxinfoTotals totals;
  // The work of each frame in "Profile data in ms", which has no times.
  std::vector<double> profile_ms;
  // The first line that says that it did not answer, or 0.
  std::uint64_t failed_in_line = 0;

  bool has_frames() const { return !totals.values.empty() || !windows.empty() || !profile_ms.empty(); }
};

struct Gfxinfo {
  std::vector<DumpedApp> apps;
  // Damaged rows, and polls that do not reach back to the one before.
  std::vector<Loss> losses;
  // Totals were added up across a `reset`.
  bool was_reset = false;
  // The text ends inside a summary or a table, or before the end of a dump that was saved in full.
  bool was_cut = false;
};

// `dumpsys gfxinfo [PACKAGE [framestats]]` or `dumpsys graphicsstats`, once or polled: a frame that stands in
// several polls counts once. Other lines are skipped.
Gfxinfo parse_gfxinfo(std::string_view text);

}  // namespace frameowl::dumpsys
