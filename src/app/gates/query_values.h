#pragma once

#include <string>
#include <vector>

#include "analysis/result/analysis.h"
#include "gate/budget/budget.h"
#include "model/run.h"

namespace frameowl::compare {

// Gives each trial of the whole file a value "query.NAME" for each of a budget's queries. Throws for one that
// does not give a single number.
void add_query_values(const Run& run, const Analysis& analysis, const Budget::Queries& queries,
                      std::vector<Trial>& trials);

}  // namespace frameowl::compare
