#pragma once

#include <map>
#include <string>
#include <vector>

#include "analysis/result/cause.h"
#include "tests/support/files.h"

// Files to compare and to check. Each function returns the new file's path.
namespace frameowl::test {

// A simulated iPhone's 30 s: the scene "menu", and from half way the scene "level".
struct RecordedRun {
  int seed = 0;
  double menu_frame_ms = 16.67;
  double level_frame_ms = 16.67;
  double cpu_percent = 40;
  // Of the CPU's, from the start.
  int missing_ticks = 0;
  std::string model = "iPhone15,2";
  std::string version = "1.0";
  std::map<std::string, std::string> tags;
  bool has_level = true;
  // Mark::kCrash, say.
  std::string mark;
  std::string failure;
  // It draws nothing from this second on, being in the background if `leaves_front`.
  int draws_until = 30;
  bool leaves_front = false;
};
std::string write_recording(const TempDir& folder, const std::string& name, const RecordedRun& run);

// A simulated trace with a late frame for each cause.
std::string write_trace(const TempDir& folder, const std::string& name, const std::vector<Cause>& janks);

// The totals of a gfxinfo dump, with so many of 100 frames janky.
std::string write_totals(const TempDir& folder, const std::string& name, const std::string& app, int janky);

// Macrobenchmark's results: the start-up time of each iteration, by the test's name.
std::string write_benchmarks(const TempDir& folder, const std::string& name,
                             const std::map<std::string, std::vector<double>>& tests);

}  // namespace frameowl::test
