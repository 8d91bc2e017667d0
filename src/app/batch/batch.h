#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/result/analysis.h"
#include "app/batch/results.h"
#include "model/run.h"

namespace frameowl::batch {

constexpr std::string_view kTableNames[] = {"runs.csv", "incidents.csv", "culprits.csv"};
constexpr std::string_view kJournalName = ".batch-journal";

struct Options {
  std::vector<std::string> paths;
  std::string folder;
  // Empty judges the app that `analyze` puts first.
  std::string app;
  // Each takes the place of a run's own of that name.
  std::map<std::string, std::string> tags;
  unsigned threads = 1;
  // What an earlier batch did is used only if this was the same, such as the program's version.
  std::string edition;
  // Sees each file that is read, on any thread.
  std::function<void(const std::string&, const Run&, const Analysis&)> also;
  // Is called on one thread at a time.
  std::function<void(std::size_t done, std::size_t total)> progress;
};

// Reads what has not been read yet, then has `write` write the tables.
Summary run(const Options& options, const std::function<void(const Summary&, const Rows&)>& write);

}  // namespace frameowl::batch
