#pragma once

#include <string>

#include "app/lab/results.h"

namespace frameowl::lab {

std::string to_text(const Outcome& outcome, bool colour);
// Without `all`, metrics that have had no attempt are only counted.
std::string to_text(const Ledger& ledger, bool all, bool colour);

std::string to_json(const Outcome& outcome);
std::string to_json(const Ledger& ledger);

}  // namespace frameowl::lab
