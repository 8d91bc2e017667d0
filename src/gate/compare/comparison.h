#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/formulas/change.h"
#include "gate/compare/numbers.h"
#include "gate/compare/trial.h"

// What compare_runs() finds.
namespace frameowl::compare {

enum class Outcome { kBetter, kWorse, kSame, kInconclusive };

constexpr std::string_view name_of(Outcome outcome) {
  constexpr std::string_view kNames[] = {"better", "worse", "same", "inconclusive"};
  return kNames[static_cast<std::size_t>(outcome)];
}

// Of a change that is beyond doubt.
constexpr Outcome outcome_of_move(Better better, bool up) {
  if (better == Better::kNeither) return Outcome::kInconclusive;
  return up == (better == Better::kHigher) ? Outcome::kBetter : Outcome::kWorse;
}

struct MetricChange {
  Number number;
  bool primary = false;
  // Means of the runs' numbers, which follow.
  Measured before;
  Measured after;
  std::vector<double> before_runs;
  std::vector<double> after_runs;
  Change::Basis basis = Change::Basis::kNothing;
  // Of after minus before, at 95%. Also empty if the runs of each side agree exactly and their own noise is
  // not known: there is a p-value then, the chance of so clean a split.
  std::optional<Range> interval;
  // For a primary, corrected for being one of several.
  std::optional<double> p_value;
  double tolerance = 0;
  Outcome outcome = Outcome::kInconclusive;
  // Why it is inconclusive, as docs/compare.md lists them.
  std::string_view reason;
  // For an inconclusive primary: how many more runs of the smaller side would decide it. Empty for over 100.
  std::optional<std::size_t> more_runs;
  // It is undecided, but looks much worse: enough to keep another metric from making the whole better.
  bool may_be_worse = false;

  bool is_decided() const { return outcome == Outcome::kBetter || outcome == Outcome::kWorse; }
  bool has_moved() const { return before && after && std::abs(*after - *before) > tolerance; }
};

struct CauseChange {
  enum class Fate { kGone, kReduced, kStayed, kIncreased, kNew, kUnchecked };

  struct Side {
    // False if its files cannot show the cause, and then the rest is not known.
    bool checked = false;
    // Means of the runs.
    double lost_ms = 0;
    double lost_ms_per_minute = 0;
    double incidents_per_minute = 0;
    // Of all runs.
    std::size_t incidents = 0;
    // Where there was none: the incidents a minute that stay possible, at 95%.
    std::optional<double> at_most_per_minute;
  };

  Cause cause = Cause::kUnknown;
  // Empty for all of the cause.
  Message culprit;
  Side before;
  Side after;
  Fate fate = Fate::kStayed;
  // The change is more than chance would give.
  bool certain = false;
};

constexpr std::string_view name_of(CauseChange::Fate fate) {
  constexpr std::string_view kNames[] = {"gone", "reduced", "stayed", "increased", "new", "unchecked"};
  return kNames[static_cast<std::size_t>(fate)];
}

// The whole runs, one scene or one benchmark.
struct Part {
  // Empty for the whole.
  std::string scene;
  Outcome outcome = Outcome::kInconclusive;
  std::size_t before_runs = 0;
  std::size_t after_runs = 0;
  // The primaries come first.
  std::vector<MetricChange> metrics;
  // Each with the most time lost first.
  std::vector<CauseChange> causes;
  std::vector<CauseChange> culprits;
  // At least half of the time that some culprits no longer lose is now lost to others.
  bool moved = false;
  // The runs after drew far fewer frames, so that they are neither better nor the same.
  bool drew_less = false;
  // The few culprits, sections and findings that only one side has, and that matter.
  std::vector<Message> gone;
  std::vector<Message> came;
  Histogram before_frames;
  Histogram after_frames;
};

struct Warning {
  // Stable, such as "refresh-rate".
  std::string kind;
  Message message;
};

struct Comparison {
  struct Side {
    std::vector<std::string> files;
    std::string app;
    // Its build, or where that does not tell the sides apart, the name of its file or folder.
    Message name;
  };

  Outcome outcome = Outcome::kInconclusive;
  // What overruled the metrics: "failed-run", "different-apps", "partial-data", "not-measured" or
  // "drew-less". Else empty.
  std::string_view reason;
  std::optional<std::size_t> more_runs;
  // Some primary rests on the noise within runs alone.
  bool within_runs_only = false;
  bool simulated = false;
  // A run has a problem that touches all its sources.
  bool is_spoilt = false;
  Side before;
  Side after;
  std::vector<Part> parts;
  std::vector<Warning> warnings;

  // False where a failed or partial run, or another app, keeps the metrics from meaning what they say.
  bool metrics_count() const { return reason != "failed-run" && reason != "different-apps" && !is_spoilt; }
};

}  // namespace frameowl::compare
