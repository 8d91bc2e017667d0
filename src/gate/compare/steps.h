#pragma once

#include <vector>

#include "gate/compare/compare_runs.h"

// The parts of compare_runs().
namespace frameowl::compare {

constexpr std::string_view kDrewLess = "drew-less";

// The runs of one part.
struct Sides {
  Trials before;
  Trials after;

  Trials all() const { return together(before, after); }
};

// primaries.cpp
struct Choice {
  std::vector<Primary> primaries;
  // Numbers of the app's work. Each is tested as a primary is, and becomes one if it has something to say.
  std::vector<std::string> candidates;
};
Choice choose_primaries(const Sides& sides, const std::vector<Number>& numbers);
// Whether `runs` drew far fewer frames than `others`, both in all and for their time.
bool drew_far_less(const Trials& runs, const Trials& others);

// A metric whose verdict is still to come.
struct Estimate {
  MetricChange metric;
  std::optional<Change> change;
  bool is_candidate = false;
  // Of a total: the part of its change that runs of unequal lengths would give by themselves.
  std::optional<double> by_length;

  bool is_tested() const { return metric.primary || is_candidate; }
};

// metric_changes.cpp. The primaries come first.
std::vector<Estimate> estimate_metrics(const Sides& sides, const std::vector<Primary>& primaries);
// Their p-values have been corrected by now; `family` is the count of those tested.
std::vector<MetricChange> judge_metrics(const Sides& sides, std::vector<Estimate> estimates,
                                        std::size_t family);
// Whether it is undecided for want of data that could have shown it to be worse.
bool lacks_data(const MetricChange& metric);

// cause_changes.cpp
void compare_causes(const Sides& sides, Part& part);

// news.cpp: Part::gone and Part::came, once the rest of the part is known.
void find_news(const Sides& sides, Part& part);
void name_sides(const Sides& sides, Comparison& comparison);

// conditions.cpp
bool lengths_differ(double before, double after);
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
