#pragma once

#include <string>
#include <vector>

#include "app/gates/load_runs.h"
#include "gate/budget/budget.h"
#include "gate/compare/comparison.h"

// `compare` and `check`, from files to results.
namespace frameowl::compare {

struct CompareOptions {
  struct Side {
    Selection selection;
    // Only scenes or benchmarks that fit this pattern.
    std::string scene;
  };

  Side before;
  Side after;
  // As parse_primaries() reads them.
  std::vector<std::string> primaries;
};

// `before` and `after` have their scenes if the options name one.
Comparison compare_loaded(const std::vector<Trial>& before, const std::vector<Trial>& after,
                          const CompareOptions& options);
Comparison compare_files(CompareOptions options, unsigned threads);

CheckResult check_files(const std::string& budget_file, Selection selection,
                        const std::vector<std::string>& baseline, unsigned threads);

// Throws unless all the runs are whole.
Budget propose_for_files(Selection selection, unsigned threads);

}  // namespace frameowl::compare
