#include "analysis/analyze.h"

#include <algorithm>
#include <memory>

#include "app/gates/budget_file.h"
#include "app/gates/verdict.h"
#include "cli/commands.h"
#include "cli/outputs.h"
#include "cli/progress_bar.h"
#include "cli/tell.h"
#include "cli/values.h"
#include "import/open_run.h"
#include "output/analysis/analysis_views.h"
#include "output/html/report.h"
#include "output/table/csv_row.h"

namespace frameowl::cli {
namespace {

struct Arguments {
  std::vector<std::string> files;
  std::string app;
  std::string from;
  std::string to;
  std::string target_fps;
  std::string json;
  std::string frames;
  std::string html;
  std::string budget;
  int threads = default_threads();

  std::vector<std::string> outputs() const { return {json, frames, html}; }
};

Run read_with_progress(const std::vector<std::string>& files, unsigned threads) {
  if (files.size() > 1) return open_exports(files, threads);
  ProgressBar bar;
  const auto show = [&](std::uint64_t done, std::uint64_t total) { bar.show_bytes(done, total); };
  return open_run(files.front(), threads, {.progress = show, .only_to_analyze = true});
}

// With the summary left out, these would go unseen by whoever reads the CSV.
void warn_of_health(const Run& run, const Health& health) {
  if (run.capture.simulated) warn(say("this file is simulated"));
  for (const Problem& problem : health.problems) {
    if (problem.makes_partial) warn(say("the result is partial. {}", problem.message));
  }
}

compare::Budget budget_for_report(const Arguments& arguments) {
  if (arguments.budget.empty()) return {};
  if (arguments.html.empty())
    throw Error(Error::Kind::kUsage, say("--budget is for the report"),
                say("Add --html FILE, or use `frameowl check`."));
  return compare::read_budget(arguments.budget);
}

ExitCode run_analyze(const Arguments& arguments) {
  std::vector<std::string> inputs = arguments.files;
  inputs.push_back(arguments.budget);
  check_outputs(inputs, arguments.outputs());
  const std::string& file = arguments.files.front();
  const compare::Budget budget = budget_for_report(arguments);
  const std::optional<double> target = optional_target(arguments.target_fps);
  const AnalysisOptions options = {arguments.app,
                                   optional_time("--from", arguments.from),
                                   optional_time("--to", arguments.to),
                                   thread_count(arguments.threads),
                                   !arguments.frames.empty(),
                                   target ? target : budget.target_fps};
  // Never freed: the process is about to end, and taking a long trace apart is slow.
  static const Run& run = *new Run(read_with_progress(arguments.files, options.threads));
  static const Analysis& analysis = *new Analysis(analyze(run, options));

  if (std::ranges::count(arguments.outputs(), "-") > 0) warn_of_health(run, analysis.health);
  const auto has_no_rows = [](const App& app) { return app.frames.empty(); };
  if (!arguments.frames.empty() && std::ranges::all_of(analysis.apps, has_no_rows))
    warn(say("--frames has no rows, as there are no single frames with their times"));
  const auto report = [&] {
    return html::report(
        run, analysis,
        {.file = file, .verdict = compare::verdict_on(run, analysis, file, budget, arguments.budget)});
  };
  write_reports([&] { return analysis_text(run, analysis, file, wants_colour(stdout)); },
                {{arguments.json, [&] { return analysis_json(run, analysis, file, options.threads); }},
                 {arguments.frames, [&] { return csv_for(arguments.frames, frames_csv(run, analysis)); }},
                 {arguments.html, report}});
  return ExitCode::kDone;
}

}  // namespace

Command analyze_command() {
  const auto arguments = std::make_shared<Arguments>();
  return {"analyze",
          say("Say which frames of a trace, dump or recording were late, and why"),
          {
              {"FILE", &arguments->files, "",
               say("A trace, recording, dump or another tool's result, or the exports of one Instruments "
                   "run; - for standard input"),
               true},
              {"--app", &arguments->app, "NAME|PID", say("Only this app; part of its name will do")},
              {"--from", &arguments->from, "SECONDS", say("Start here, counted from the start of the file")},
              {"--to", &arguments->to, "SECONDS", say("Stop here")},
              target_argument(arguments->target_fps),
              json_argument(arguments->json),
              {"--frames", &arguments->frames, "FILE",
               say("Write a CSV row for each frame; - for standard output")},
              {"--html", &arguments->html, "FILE", say("Write a report that opens in any browser, offline")},
              {"--budget", &arguments->budget, "FILE",
               say("Begin the report with pass or fail against these limits")},
              {"--threads", &arguments->threads, "N", say("Use this many threads; the result is the same")},
          },
          [arguments] { return run_analyze(*arguments); }};
}

}  // namespace frameowl::cli
