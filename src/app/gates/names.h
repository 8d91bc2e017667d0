#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "gate/compare/compare_runs.h"

// Names and amounts as people type them.
namespace frameowl::compare {

// Those that any run can have, and those that these runs have.
class NumberNames {
 public:
  explicit NumberNames(const Trials& runs);

  // Its own spelling of a name in any letter case. Throws for an unknown one, with `where` first.
  std::string resolve(const std::string& typed, const Message& where) const;

 private:
  std::set<std::string> names_;
};

// 5 of "5%"; empty for anything else, or below 0.
std::optional<double> parse_percent(std::string_view text);

// Each is NAME, NAME=AMOUNT or NAME=PERCENT%, or several with commas.
std::vector<Primary> parse_primaries(const std::vector<std::string>& texts, const NumberNames& names);

}  // namespace frameowl::compare
