#pragma once

#include <map>
#include <optional>
#include <set>
#include <vector>

#include "analysis/analyze.h"
#include "model/live/stretch.h"

namespace frameowl {

// Analyzes the overlapping stretches of a trace, and gives each incident once, when nothing can be added to
// it any more. Times are on the trace's clock.
class IncidentFinder {
 public:
  struct Found {
    // In order of time.
    std::vector<Incident> incidents;
    // The time that has now been searched for good. It leaves out what the trace lost.
    IntervalSet searched;
    // The stretch has frames of the app.
    bool has_frames = false;
  };

  // `options.app` names the app.
  explicit IncidentFinder(AnalysisOptions options);

  // Adds to the stretch's run what earlier ones told of the CPUs.
  Found take(Stretch& stretch);
  // How far back the next stretch should reach.
  Nanos keep_from() const { return keep_from_; }
  // Those that no stretch so far had the sources for.
  std::vector<Cause> unchecked_causes() const;

 private:
  struct Frequency {
    // The changes of the last stretch, after the one before them.
    std::vector<CounterSample> recent;
    double highest = 0;
  };
  struct Given {
    Interval span;
    bool is_stall = false;
  };

  void carry_frequencies(Stretch& stretch);
  Analysis analyze_stretch(const Stretch& stretch);
  Nanos take_incidents(const Stretch& stretch, App& app, Nanos horizon, Found& found);
  bool leave_out_given(Incident& incident, std::span<const Frame* const> frames) const;
  void remember(const Incident& incident, std::span<const Frame* const> frames);
  void forget_trace();

  AnalysisOptions options_;
  std::optional<std::vector<Cause>> unchecked_;
  std::map<std::pair<CounterKind, std::int32_t>, Frequency> frequencies_;
  Nanos searched_until_ = 0;
  Nanos keep_from_ = 0;
  // Late frames of this stretch that began before it.
  std::vector<Interval> out_of_reach_;
  // The latest incidents that were given, and the starts of their frames.
  std::vector<Given> given_;
  std::set<Nanos> given_frames_;
};

}  // namespace frameowl
