#pragma once

#include <cmath>
#include <filesystem>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "app/phones/phones.h"
#include "app/record/test_command.h"
#include "cli/command.h"

namespace frameowl::cli {

struct PlannedRun {
  std::string path;
  std::map<std::string, std::string> tags;
  // Its file is removed afterwards.
  bool warmup = false;
};

// Files that were there before, and would be compared with the new runs as if they were among them.
class EarlierRuns {
 public:
  // Does nothing if there is no such file.
  void note(const std::string& path);
  // Those that have not been written since.
  void remove_unreplaced();

 private:
  std::map<std::string, std::filesystem::file_time_type> times_;
};

// What `record` and `trace` take for repeatable runs.
struct RunArguments {
  std::string output;
  bool force = false;
  int repeat = 1;
  int warmup = 0;
  double cool_to = NAN;
  std::vector<std::string> tags;
  std::vector<std::string> command;

  std::vector<Argument> list();
  // The warm-ups, then the runs. Throws for bad arguments, and for a file that is in the way.
  std::vector<PlannedRun> runs() const;
  // Cools the phone before each. Stops at an interruption, and where `capture` returns false.
  void for_each(const std::vector<PlannedRun>& runs, const phones::AttachedPhone& phone,
                const std::string& app, const std::function<bool(const PlannedRun&)>& capture) const;
  // `output_is_taken` sends the command's standard output to standard error.
  recorder::TestCommand command_for(const PlannedRun& run, const phones::AttachedPhone& phone,
                                    bool output_is_taken) const;
};

// The values of --tag.
std::map<std::string, std::string> parse_tags(const std::vector<std::string>& texts);

// Such as run-2.trace for run.trace.
std::string with_suffix(const std::filesystem::path& path, const std::string& suffix);

}  // namespace frameowl::cli
