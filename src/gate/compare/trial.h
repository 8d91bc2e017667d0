#pragma once

#include <array>
#include <bitset>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "analysis/result/cause.h"
#include "analysis/result/health.h"
#include "base/formulas/noise.h"

namespace frameowl::compare {

struct Value {
  // Below this, a number says too little of its run to pass a gate.
  static constexpr double kEnoughCoverage = 0.8;

  Measured value;
  std::optional<Noise> noise;
  // The share of the run in which it was measured.
  double coverage = 1;
  // It is made from frame times, and they leave out a time in which the app may have been frozen.
  bool may_hide_freeze = false;
};

// Time lost to one cause, or to one culprit of it.
struct LostTime {
  double lost_ms = 0;
  Noise noise;
  std::size_t incidents = 0;
};

// Frames by their length. Bin i starts at 2^(i / kPerOctave) ms; the first and the last are open.
struct Histogram {
  static constexpr int kPerOctave = 12;
  static constexpr std::size_t kBins = 120;

  // "frame_time" or "frame_duration_cpu"; empty without frames.
  std::string_view of;
  std::array<double, kBins> counts = {};

  void add(double ms);
};

// A run, or a scene of it, reduced to what gates need. It refers to no trace, so many fit in memory.
struct Trial {
  // The file, and for a benchmark the iteration. A run and its scenes share it.
  std::string label;
  std::string file;
  // A scene's or a benchmark's name; else empty.
  std::string scene;
  // True for a scene, which lies within another of the runs.
  bool is_part = false;
  std::string app;
  // Empty if the file does not say.
  std::string device;
  bool simulated = false;
  // What keeps it from passing a gate.
  std::vector<Problem> problems;
  // What does not, but whoever reads the verdict should know.
  std::vector<Problem> notes;
  // Its test failed or its app died, as opposed to data being lost.
  bool failed = false;

  std::optional<double> seconds;
  // False for an export that ends with its last row, however long it ran.
  bool length_is_known = true;
  std::optional<double> celsius;
  // What should be the same in runs that are compared, such as {"config", "sched gfx view"}.
  std::map<std::string, std::string> conditions;

  std::map<std::string, Value, std::less<>> values;
  Histogram frames;
  // The causes that its sources can show.
  std::bitset<kMostCauses> checked_causes;
  // By cause and culprit. An empty culprit stands for all of the cause.
  std::map<std::pair<Cause, std::string>, LostTime> lost_times;

  // Its file, and the scene if it is a part.
  std::string place() const { return is_part ? file + ", scene " + scene : file; }
  // Missing as "not-in-file" for a name that it does not have.
  const Value& value_of(std::string_view id) const;
  // Whether it has a problem other than a profiler's loss, which spoils only that profiler's findings.
  bool has_spoilt_numbers() const;
  // Why one of its values cannot be judged; empty if it can.
  std::string_view doubt_about(const Value& value) const;
};

// False only if both name their app, and the names differ.
bool may_be_of_one_app(const Trial& one, const Trial& other);

using Trials = std::vector<const Trial*>;

}  // namespace frameowl::compare
