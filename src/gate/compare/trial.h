#pragma once

#include <array>
#include <bitset>
#include <deque>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "analysis/result/cause.h"
#include "analysis/result/health.h"
#include "base/formulas/noise.h"

namespace frameowl::compare {

// Why a value that is there cannot be trusted, besides kPossibleFreeze.
constexpr std::string_view kPartialData = "partial-data";
constexpr std::string_view kUnobserved = "unobserved";
constexpr std::string_view kLowCoverage = "low-coverage";

struct Value {
  // Below this, a number says too little of its run to pass a gate.
  static constexpr double kEnoughCoverage = 0.8;

  Measured value;
  std::optional<Noise> noise;
  // The share of the run in which it was measured.
  double coverage = 1;
  // kPartialData, kPossibleFreeze or kUnobserved, if what its sources did not see could change it.
  std::string_view doubt;
  // The time that its sources saw, where that is less than the run's.
  std::optional<double> seconds;
};

// Time lost to one cause, or to one culprit of it.
struct LostTime {
  double lost_ms = 0;
  Noise noise;
  std::size_t incidents = 0;
  // Empty for all of a cause.
  Message culprit;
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

// A run, or a scene of it, reduced to what gates need. It does not refer to the run, so many fit in memory.
struct Trial {
  // The file, and for a benchmark the iteration. A run and its scenes share it.
  std::string label;
  std::string file;
  // A scene's or a benchmark's name; else empty.
  std::string scene;
  // A benchmark's name with its package, which `scene` may leave out.
  std::string benchmark;
  // True for a scene, which lies within another of the runs.
  bool is_part = false;
  std::string app;
  // The name is only the end of a package's, as a thread's name keeps it.
  bool app_is_cut = false;
  // Each is empty if the file does not say.
  std::string device;
  std::string build;
  bool simulated = false;
  // What makes it partial. One that names its sources spoils only the values that have it as their doubt.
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
  // Of an iteration: how many samples its metrics of frames have.
  std::optional<double> sampled_frames;
  // The app's own sections that have values, the costliest first.
  std::vector<std::string> sections;
  // The count and the total of any other section: 0 if it is known to have had no call.
  Value other_sections = {Measured::missing("not-in-file")};
  // The causes that its sources can show.
  std::bitset<kMostCauses> checked_causes;
  // By cause and Culprit::id(). An empty id stands for all of the cause.
  std::map<std::pair<Cause, std::string>, LostTime> lost_times;

  // Its file, and the scene if it is a part.
  Message place() const;
  // Missing as "not-in-file" for a name that it does not have.
  const Value& value_of(std::string_view id) const;
  // Whether it has a problem that touches all sources, such as an early end.
  bool is_spoilt() const;
  // Why one of its values cannot pass a gate; empty if it can.
  std::string_view doubt_about(const Value& value) const;
  // Missing if it does not tell.
  std::optional<double> frames_drawn() const;
};

// False only if both name their app, and the names differ.
bool may_be_of_one_app(const Trial& one, const Trial& other);

// `part` is "mean_ms", "total_ms" or "count".
std::string section_value_name(std::string_view section, std::string_view part);

using Trials = std::vector<const Trial*>;

// Gives benchmarks their packages wherever a short name could stand for two among `all`.
class BenchmarkNames {
 public:
  explicit BenchmarkNames(const Trials& all);

  // Those that it renames are copies, which last as long as it does.
  Trials apart(Trials runs);

 private:
  std::set<std::string> full_names_;
  std::deque<Trial> renamed_;
};

inline Trials together(Trials runs, const Trials& more) {
  runs.insert(runs.end(), more.begin(), more.end());
  return runs;
}

}  // namespace frameowl::compare
