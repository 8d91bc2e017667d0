#include <memory>

#include "cli/commands.h"
#include "cli/gate_arguments.h"
#include "cli/outputs.h"
#include "cli/threads.h"
#include "views/compare/compare_views.h"
#include "workflows/compare/gates.h"

namespace frameowl::cli {
namespace {

struct SideArguments {
  std::vector<std::string> files;
  std::string scene;
  std::string from;
  std::string to;
};

struct CompareArguments {
  SideArguments before;
  SideArguments after;
  SideArguments both;
  std::string app;
  bool by_scene = false;
  std::vector<std::string> primaries;
  std::string json;
  std::string markdown;
  std::string html;
  int threads = default_files_at_once();
};

compare::CompareOptions::Side side_of(const CompareArguments& arguments, const SideArguments& own,
                                      const std::string& flag) {
  const auto time = [&](const std::string& end, std::string SideArguments::* text) {
    return (own.*text).empty() ? optional_time("--" + end, arguments.both.*text)
                               : optional_time(flag + "-" + end, own.*text);
  };
  return {{own.files, arguments.app, time("from", &SideArguments::from), time("to", &SideArguments::to),
           arguments.by_scene},
          own.scene.empty() ? arguments.both.scene : own.scene};
}

ExitCode run(const CompareArguments& arguments) {
  const std::vector<std::string> outputs = {arguments.json, arguments.markdown, arguments.html};
  check_outputs(concatenated(arguments.before.files, arguments.after.files), outputs);
  const compare::Comparison comparison =
      compare::compare_files({side_of(arguments, arguments.before, "--before"),
                              side_of(arguments, arguments.after, "--after"), arguments.primaries},
                             thread_count(arguments.threads));
  const compare::Page page = page_of(comparison);
  show(page, outputs);
  if (!arguments.json.empty()) write_output(arguments.json, to_json(comparison).text() + '\n');
  if (!arguments.markdown.empty()) write_output(arguments.markdown, page.markdown());
  if (!arguments.html.empty()) write_output(arguments.html, to_html(comparison));
  if (comparison.outcome == compare::Outcome::kInconclusive) return ExitCode::kCannotConclude;
  return comparison.outcome == compare::Outcome::kWorse ? ExitCode::kGateFailed : ExitCode::kDone;
}

}  // namespace

Command compare_command() {
  const auto arguments = std::make_shared<CompareArguments>();
  return {
      "compare",
      "Say whether runs got better or worse; exits 1 on worse, 3 on inconclusive",
      {
          {"--before", &arguments->before.files, "FILE", "The runs before the change; five are a good start",
           true},
          {"--after", &arguments->after.files, "FILE", "The runs after it", true},
          {"--app", &arguments->app, "NAME|PID", "Judge this app, not the one that analyze puts first"},
          {"--primary", &arguments->primaries, "NAME[=TOLERANCE]",
           "Up to six metrics that decide, such as fps=3% late_percent=0.5"},
          {"--by-scene", &arguments->by_scene, "", "Also judge each scene of the recordings"},
          {"--scene", &arguments->both.scene, "NAME", "Only this scene or benchmark; * stands for any text"},
          {"--from", &arguments->both.from, "SECONDS", "Start here, counted from the start of each run"},
          {"--to", &arguments->both.to, "SECONDS", "Stop here"},
          {"--before-scene", &arguments->before.scene, "NAME", "The same three, for one side"},
          {"--before-from", &arguments->before.from, "SECONDS", ""},
          {"--before-to", &arguments->before.to, "SECONDS", ""},
          {"--after-scene", &arguments->after.scene, "NAME", ""},
          {"--after-from", &arguments->after.from, "SECONDS", ""},
          {"--after-to", &arguments->after.to, "SECONDS", ""},
          {"--json", &arguments->json, "FILE", "Write the whole result as JSON; - for standard output"},
          {"--markdown", &arguments->markdown, "FILE", "Write it for a pull request"},
          {"--html", &arguments->html, "FILE", "Write a page that opens in any browser, offline"},
          {"--threads", &arguments->threads, "N", "Read this many files at once"},
      },
      [arguments] { return run(*arguments); }};
}

}  // namespace frameowl::cli
