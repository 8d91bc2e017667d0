#pragma once

#include <vector>

#include "gate/compare/compare_runs.h"

// The parts of compare_runs().
namespace frameowl::compare {

// The runs of one part.
struct Sides {
  Trials before;
  Trials after;
};

// A metric whose verdict is still to come.
struct Estimate {
  MetricChange metric;
  std::optional<Change> change;
};

// metric_changes.cpp. The primaries come first.
std::vector<Estimate> estimate_metrics(const Sides& sides, const std::vector<Primary>& primaries);
// Its p-value has been corrected by now; `family` is the count of primaries.
MetricChange judge(Estimate estimate, std::size_t family);

// cause_changes.cpp
void compare_causes(const Sides& sides, Part& part);

// conditions.cpp
bool lengths_differ(const Sides& sides);
void warn_of_conditions(const Sides& sides, std::vector<Warning>& warnings);
void warn_of_part(const Sides& sides, const Part& part, std::vector<Warning>& warnings);

// Visits of one scene within a run share its heat and its state, so they count as one run. `observe` gives an
// optional Observation.
template <class Observe>
std::vector<Observation> observations_of(const Trials& runs, const Observe& observe) {
  std::vector<Observation> observations;
  const Trial* last = nullptr;
  double visits = 0;
  for (const Trial* run : runs) {
    const std::optional<Observation> seen = observe(*run);
    if (!seen) continue;
    if (run->is_part && last != nullptr && last->label == run->label) {
      observations.back().value += (seen->value - observations.back().value) / ++visits;
    } else {
      observations.push_back(*seen);
      visits = 1;
    }
    last = run;
  }
  return observations;
}

}  // namespace frameowl::compare
