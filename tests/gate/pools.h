#pragma once

#include <numbers>
#include <random>

#include "gate/compare/compare_runs.h"

namespace frameowl {

using Pool = std::vector<compare::Trial>;

// The standard library's distributions differ between its makers.
class Dice {
 public:
  explicit Dice(std::uint64_t seed) : random_(seed) {}

  double uniform() { return (static_cast<double>(random_() >> 11) + 0.5) / 0x1p53; }
  double normal() {
    const double radius = std::sqrt(-2 * std::log(uniform()));
    return radius * std::cos(2 * std::numbers::pi * uniform());
  }
  std::size_t below(std::size_t count) { return random_() % count; }

 private:
  std::mt19937_64 random_;
};

inline compare::Trials all_in(const Pool& pool) {
  compare::Trials runs;
  for (const compare::Trial& run : pool) runs.push_back(&run);
  return runs;
}

inline compare::Comparison compare_all(const Pool& before, const Pool& after) {
  return compare::compare_runs(all_in(before), all_in(after));
}

}  // namespace frameowl
