#pragma once

#include <optional>
#include <string>
#include <vector>

#include "gate/budget/budget.h"
#include "gate/compare/comparison.h"

namespace frameowl::compare {

// One metric over a history of builds.
struct Trend {
  struct Point {
    // The median of the runs that can be trusted, which follow.
    Measured value;
    std::vector<double> runs;
    // Those that `check` would hold the build to.
    std::optional<double> max;
    std::optional<double> min;
    bool breaks_budget = false;
  };

  // What compare_runs() says of the builds from `first` to `from` against those from `to` to `last`.
  struct Step {
    std::size_t first = 0;
    std::size_t from = 0;
    std::size_t to = 0;
    std::size_t last = 0;
    double before = 0;
    double after = 0;
    // Inconclusive where neither direction is better.
    Outcome outcome = Outcome::kInconclusive;
  };

  Number number;
  // One for each build.
  std::vector<Point> points;
  std::vector<Step> steps;
};

// Each build has the runs of that scene, and perhaps none.
std::vector<Trend> trends_of(const std::vector<std::string>& ids, const std::vector<Trials>& builds,
                             const Budget& budget);

}  // namespace frameowl::compare
