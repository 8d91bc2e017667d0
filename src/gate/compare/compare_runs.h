#pragma once

#include <optional>
#include <string>
#include <vector>

#include "gate/compare/comparison.h"

namespace frameowl::compare {

constexpr std::size_t kMostPrimaries = 6;

struct Primary {
  std::string id;
  // In place of the number's own.
  std::optional<Tolerance> tolerance;
};

// Trials are compared with those of the same scene; if each side has only one scene, whatever its name.
// Neither side is empty. Without `primaries`, they are chosen by what the runs hold.
// Trials of different apps get a verdict only if the user chose those apps.
Comparison compare_runs(const Trials& before, const Trials& after, const std::vector<Primary>& primaries = {},
                        bool apps_were_chosen = false);

}  // namespace frameowl::compare
