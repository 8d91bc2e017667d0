#pragma once

#include <functional>
#include <string>
#include <vector>

#include "cli/command.h"

namespace frameowl::cli {

Argument json_argument(std::string& path);

// Before the work starts: throws if an output cannot be written, or would overwrite an input, a recording or
// another output; or if a report would overwrite measurements. `data` is an output whose command decides what
// else it may replace. Empty ones are not asked for.
void check_outputs(const std::vector<std::string>& inputs, const std::vector<std::string>& reports,
                   const std::string& data = "");

// Whether a file is there that is binary or holds measurements.
bool would_lose_measurements(const std::string& path);

struct Report {
  // Empty if it is not asked for; "-" for standard output.
  std::string path;
  std::function<std::string()> text;
};

// Writes the reports, and prints the summary unless one of them takes standard output. Files come first, so
// that a reader who leaves early, as `head` does, costs none.
void write_reports(const std::function<std::string()>& summary, const std::vector<Report>& reports);
// The same for one report, without a summary.
void write_report(const std::string& path, const std::string& text);

// Gives a command's failure to whoever asked for --json in `words`, unless its result is there already. Of
// files, it replaces only the JSON of an earlier command.
void report_failure(const std::vector<std::string>& words, const Error& error);

}  // namespace frameowl::cli
