// gates_bench FILE RUNS: records that many simulated runs to FILE, and fails if a gate misjudges one.
#include <fmt/core.h>

#include "base/text.h"
#include "sim/faults/referee.h"

int main(int count, char** words) {
  if (count != 3) return 2;
  frameowl::faults::Referee referee(words[1]);
  const std::uint64_t runs = frameowl::to_number<std::uint64_t>(words[2]).value_or(0);
  for (std::uint64_t seed = 0; seed < runs; ++seed) referee.judge(seed);
  const frameowl::faults::Referee::Score& score = referee.score();
  for (const std::string& line : score.wrong) fmt::print("gates: {}\n", line);
  fmt::print(
      "gates: {} wrong answers (limit 0) in {} runs: {} broken limits, {} worse runs, {} runs without faults "
      "of "
      "which {} rest, and {} that rightly pass despite a fault\n",
      score.wrong.size(), score.runs, score.broken_limits, score.worse_runs, score.without_faults,
      score.still_without_faults, score.passed_despite_faults);
  return score.wrong.empty() && runs > 0 ? 0 : 1;
}
