#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "catalog/numbers.h"
#include "gate/compare/trial.h"

namespace frameowl::compare {

using catalog::Better;
using catalog::Number;
using catalog::number_of;
using catalog::Tolerance;

// The names that a run can have, but for its sections' and a benchmark's own metrics.
std::vector<std::string> known_numbers();

// Those that some run has a value of, in the order of their ranks.
std::vector<Number> numbers_in(const Trials& runs);

// Those of `numbers` that make a verdict unless others are chosen, the most telling first.
std::vector<std::string> telling_numbers(const std::vector<Number>& numbers);

// The app's own sections that all the runs have, and that take at least so long; the costliest first.
std::vector<std::string> costly_sections(const Trials& runs, std::size_t most, double least_ms = 10);

// As matches_glob, in any letter case. A pattern also matches its own text, brackets and all.
bool matches(std::string_view pattern, std::string_view text);

}  // namespace frameowl::compare
