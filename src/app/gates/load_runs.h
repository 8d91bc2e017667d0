#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "base/units.h"
#include "gate/budget/budget.h"

namespace frameowl::compare {

// Which runs, and what of them.
struct Selection {
  std::vector<std::string> files;
  // Empty for the app that `analyze` puts first.
  std::string app;
  std::optional<Nanos> from;
  std::optional<Nanos> to;
  bool with_scenes = false;
  Budget::Queries queries;
  // They are what others are compared with, and so have a mapping of their own.
  bool are_before = false;
  // Empty for each run's own, or else the pace that is assumed.
  std::optional<double> target_fps;
};

// Files are read side by side, and let go of once reduced. One that is named twice counts once.
std::vector<Trial> load_runs(const Selection& selection, unsigned threads);

Trials all_of(const std::vector<Trial>& runs);

// Those of the scenes or benchmarks that fit the pattern. Throws if a file has none.
Trials of_scene(const std::vector<Trial>& runs, const std::string& pattern);

// Whether a file is on both lists.
bool share_a_file(const std::vector<std::string>& one, const std::vector<std::string>& other);

}  // namespace frameowl::compare
