#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "gate/compare/trial.h"
#include "sim/faults/script.h"

namespace frameowl::faults {

// Through the real engine and recorder's session, on the script's clock.
void record(const Script& script, const std::string& path);

// Records scripts, and holds what the gates say of each file against its truth.
class Referee {
 public:
  struct Score {
    std::size_t runs = 0;
    std::size_t without_faults = 0;
    std::size_t still_without_faults = 0;
    std::size_t passed_despite_faults = 0;
    // Limits that the truth breaks, and runs that are truly worse.
    std::size_t broken_limits = 0;
    std::size_t worse_runs = 0;
    // One line for each wrong answer.
    std::vector<std::string> wrong;
  };

  // It overwrites `path` with each recording.
  explicit Referee(std::string path) : path_(std::move(path)) {}

  void judge(std::uint64_t seed);
  const Score& score() const { return score_; }

 private:
  // Empty for a file that is refused.
  std::vector<compare::Trial> trials_of(const Script& script) const;
  const compare::Trial& smooth_run(Script::Phone phone);

  std::string path_;
  std::map<Script::Phone, compare::Trial> smooth_;
  Score score_;
};

}  // namespace frameowl::faults
