#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/units.h"
#include "model/string_pool.h"
#include "model/surface.h"

// What a dump or an export reports of apps: frames or totals, without the threads behind them.
namespace frameowl {

struct Run;

// A frame of which only its arrival on the display is known.
struct ShownFrame {
  Nanos present = 0;
  // Frames before it may be missing from the file.
  bool after_gap = false;
};

// A window, a layer or a display. It has frames of one kind, in order of time.
struct ReportedSurface {
  std::string name;
  // The same in Run::strings.
  StringId layer = 0;
  std::vector<RenderedFrame> rendered;
  std::vector<ShownFrame> shown;
  // The display's refresh period when the file was made.
  std::optional<Nanos> period;
};

// A hitch or a hang, as Instruments judged it.
struct ReportedDelay {
  Interval span;
  // Such as "Microhang" or "Potentially expensive app update(s)". May be empty.
  std::string label;
};

// Macrobenchmark's results for one test.
struct Benchmark {
  // One value for each iteration, by the metric's name, such as "timeToInitialDisplayMs".
  std::map<std::string, std::vector<double>> metrics;
  // The samples of each iteration, such as each frame's "frameDurationCpuMs".
  std::map<std::string, std::vector<std::vector<double>>> sampled_metrics;
  double thermal_sleep_s = 0;
};

struct ReportedApp {
  // Empty, and 0, where the file does not say. A benchmark is named "Class.test".
  std::string name;
  std::int64_t pid = 0;
  std::vector<ReportedSurface> surfaces;
  // The summary of gfxinfo by its labels in lower case, such as "janky frames" or "90th percentile".
  std::map<std::string, double> totals;
  // Its count of frames for each whole number of milliseconds at which a bucket starts.
  std::map<int, std::int64_t> histogram;
  // The work of each frame in "Profile data in ms", which has no times.
  std::vector<double> profile_ms;
  std::vector<ReportedDelay> hitches;
  std::vector<ReportedDelay> hangs;
  std::optional<Benchmark> benchmark;
};

struct Reported {
  std::vector<ReportedApp> apps;
  // How it was measured, such as {"compilation_mode", "speed"}. Runs that differ here are not comparable.
  std::map<std::string, std::string> conditions;
  // An Instruments export has these tables, so that an app without rows had none.
  bool has_hitches = false;
  bool has_hangs = false;
  // Run::span is the whole run, and not just the time up to the last row.
  bool has_duration = false;
  // Why the run ended before its time; empty if it did not.
  std::string early_end;
  // Where one poll of a dump does not reach back to the one before.
  std::vector<Interval> gaps;
  // What the file holds that was left out, as sentences.
  std::vector<std::string> remarks;
};

// Sets Run::reported, and each surface's `layer`.
void set_reported(Run& trace, Reported reported);

}  // namespace frameowl
