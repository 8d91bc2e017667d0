#include <cstdio>
#include <limits>
#include <memory>

#include "app/config/config_file.h"
#include "app/config/config_views.h"
#include "app/config/trace_rates.h"
#include "base/parallel.h"
#include "capture_config/presets.h"
#include "cli/commands.h"
#include "cli/outputs.h"
#include "import/open_run.h"

namespace frameowl::cli {
namespace {

using namespace config;

constexpr int kAnyAndroid = std::numeric_limits<int>::min();

Command preset_command() {
  struct Options {
    std::string name;
    std::string app;
    int android = kDefaultPresetAndroid;
    std::string output = "-";
  };
  const auto options = std::make_shared<Options>();
  return {"preset",
          say("Write a ready config for one app"),
          {{"NAME", &options->name, "", say("jank, startup, memory, cpu or flight-recorder"), true},
           {"--app", &options->app, "ID", say("The app's package name"), true},
           {"--android", &options->android, "N",
            say("The phone's Android version (default: 12, which later ones take too)")},
           {"-o,--output", &options->output, "FILE", say("Where to write it (default: standard output)")}},
          [options] {
            const auto text = [&] {
              return preset(options->name, options->app, android_version(options->android));
            };
            write_reports([] { return ""; }, {{options->output, text}});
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
  check_outputs({options.file}, {options.json, config_to_stdout ? "-" : ""});
  const auto phone =
      options.android == kAnyAndroid ? std::nullopt : std::optional(android_version(options.android));
  const Fixed result = options.fix ? fix_file(options.file, phone)
                                   : Fixed{.remaining = lint_file(options.file, phone).problems};
  const std::string text =
      lint_text(options.file == "-" ? "<stdin>" : options.file, result.remaining, result.repaired);
  if (config_to_stdout) std::fputs(text.c_str(), stderr);
  write_reports([&] { return config_to_stdout ? "" : text; },
                {{options.json, [&] { return lint_json(result.remaining, result.repaired); }}});
  return count_errors(result.remaining) == 0 ? ExitCode::kDone : ExitCode::kGateFailed;
}

Command lint_command() {
  const auto options = std::make_shared<LintOptions>();
  return {"lint",
          say("Find what a phone would refuse or ignore in a text config"),
          {{"FILE", &options->file, "", say("The config; - for standard input"), true},
           {"--fix", &options->fix, "", say("Repair the file where there is one safe repair")},
           {"--android", &options->android, "N", say("Check against this Android version")},
           json_argument(options->json)},
          [options] { return run_lint(*options); }};
}

struct EstimateOptions {
  std::string file;
  std::string trace;
  std::string json;
};

ExitCode run_estimate(const EstimateOptions& options) {
  check_outputs({options.file, options.trace}, {options.json});
  const Document document = open_config(options.file);
  const Estimate result = options.trace.empty()
                              ? estimate(document.root, {})
                              : estimate_from_trace(document.root, open_run(options.trace, core_count()));
  write_reports([&] { return estimate_text(result); },
                {{options.json, [&] { return estimate_json(result); }}});
  return ExitCode::kDone;
}

Command estimate_command() {
  const auto options = std::make_shared<EstimateOptions>();
  return {"estimate",
          say("Say how many seconds each buffer keeps, and which loses data first"),
          {{"FILE", &options->file, "", say("The config; - for standard input"), true},
           {"--trace", &options->trace, "FILE", say("Measure the write rates from this trace")},
           json_argument(options->json)},
          [options] { return run_estimate(*options); }};
}

}  // namespace

Command config_command() {
  return {"config",
          say("Write, check and size Perfetto configs"),
          {},
          {},
          {preset_command(), lint_command(), estimate_command()}};
}

}  // namespace frameowl::cli
