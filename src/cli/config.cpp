#include <cstdio>
#include <limits>
#include <memory>

#include "base/output_file.h"
#include "base/parallel.h"
#include "capture_config/presets.h"
#include "cli/commands.h"
#include "views/config/config_views.h"
#include "workflows/config/config_file.h"
#include "workflows/config/trace_rates.h"
#include "workflows/open_trace.h"

namespace frameowl::cli {
namespace {

using namespace config;

constexpr int kAnyAndroid = std::numeric_limits<int>::min();

Argument json_argument(std::string& path) {
  return {"--json", &path, "FILE", "Write the result as JSON; - is standard output"};
}

Command preset_command() {
  struct Options {
    std::string name;
    std::string app;
    int android = kDefaultPresetAndroid;
    std::string output = "-";
  };
  const auto options = std::make_shared<Options>();
  return {"preset",
          "Write a ready config for one app",
          {{"NAME", &options->name, "", "jank, startup, memory, cpu or flight-recorder", true},
           {"--app", &options->app, "ID", "The app's package name", true},
           {"--android", &options->android, "N",
            "The phone's Android version (default: 12, which later ones take too)"},
           {"-o,--output", &options->output, "FILE", "Where to write it (default: standard output)"}},
          [options] {
            write_output(options->output,
                         preset(options->name, options->app, android_version(options->android)));
            return ExitCode::kDone;
          }};
}

struct LintOptions {
  std::string file;
  bool fix = false;
  int android = kAnyAndroid;
  std::string json;
};

ExitCode run_lint(const LintOptions& options) {
  const bool config_to_stdout = options.fix && options.file == "-";
  if (config_to_stdout && options.json == "-") {
    throw Error(Error::Kind::kUsage, "the repaired config and the JSON cannot both go to standard output",
                "Give --json a file.");
  }
  const auto phone =
      options.android == kAnyAndroid ? std::nullopt : std::optional(android_version(options.android));
  const Fixed result = options.fix ? fix_file(options.file, phone)
                                   : Fixed{.remaining = lint_file(options.file, phone).problems};
  const std::string text =
      lint_text(options.file == "-" ? "<stdin>" : options.file, result.remaining, result.repaired);
  if (!options.json.empty()) write_output(options.json, lint_json(result.remaining, result.repaired));
  if (config_to_stdout) {
    std::fputs(text.c_str(), stderr);
  } else if (options.json != "-") {
    write_output("-", text);
  }
  return count_errors(result.remaining) == 0 ? ExitCode::kDone : ExitCode::kGateFailed;
}

Command lint_command() {
  const auto options = std::make_shared<LintOptions>();
  return {"lint",
          "Find what a phone would refuse or ignore in a text config",
          {{"FILE", &options->file, "", "The config; - is standard input", true},
           {"--fix", &options->fix, "", "Repair the file where there is one safe repair"},
           {"--android", &options->android, "N", "Check against this Android version"},
           json_argument(options->json)},
          [options] { return run_lint(*options); }};
}

struct EstimateOptions {
  std::string file;
  std::string trace;
  std::string json;
};

ExitCode run_estimate(const EstimateOptions& options) {
  const Document document = open_config(options.file);
  const Estimate result = options.trace.empty()
                              ? estimate(document.root, {})
                              : estimate_from_trace(document.root, open_trace(options.trace, core_count()));
  if (!options.json.empty()) write_output(options.json, estimate_json(result));
  if (options.json != "-") write_output("-", estimate_text(result));
  return ExitCode::kDone;
}

Command estimate_command() {
  const auto options = std::make_shared<EstimateOptions>();
  return {"estimate",
          "Say how many seconds each buffer keeps, and which loses data first",
          {{"FILE", &options->file, "", "The config; - is standard input", true},
           {"--trace", &options->trace, "FILE", "Measure the write rates from this trace"},
           json_argument(options->json)},
          [options] { return run_estimate(*options); }};
}

}  // namespace

Command config_command() {
  return {"config",
          "Write, check and size Perfetto configs",
          {},
          {},
          {preset_command(), lint_command(), estimate_command()}};
}

}  // namespace frameowl::cli
