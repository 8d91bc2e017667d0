#include <memory>

#include "app/gates/gates.h"
#include "cli/commands.h"
#include "cli/gate_arguments.h"
#include "cli/outputs.h"
#include "cli/progress_bar.h"
#include "cli/values.h"
#include "output/compare/compare_views.h"

namespace frameowl::cli {
namespace {

struct SideArguments {
  std::vector<std::string> files;
  std::string app;
  std::string scene;
  std::string from;
  std::string to;
};

struct CompareArguments {
  SideArguments before;
  SideArguments after;
  SideArguments both;
  bool by_scene = false;
  std::vector<std::string> primaries;
  std::string target_fps;
  std::string json;
  std::string markdown;
  std::string html;
  int threads = default_files_at_once();
};

compare::CompareOptions::Side side_of(const CompareArguments& arguments, const SideArguments& own,
                                      const std::string& flag) {
  const auto text = [&](std::string SideArguments::* part) {
    return (own.*part).empty() ? arguments.both.*part : own.*part;
  };
  const auto time = [&](const std::string& end, std::string SideArguments::* part) {
    return optional_time(((own.*part).empty() ? "--" : flag + "-") + end, text(part));
  };
  return {{.files = own.files,
           .app = text(&SideArguments::app),
           .from = time("from", &SideArguments::from),
           .to = time("to", &SideArguments::to),
           .with_scenes = arguments.by_scene,
           .target_fps = optional_target(arguments.target_fps)},
          text(&SideArguments::scene)};
}

ExitCode run(CompareArguments& arguments) {
  open_folders(arguments.before.files);
  open_folders(arguments.after.files);
  check_outputs(concatenated(arguments.before.files, arguments.after.files),
                {arguments.json, arguments.markdown, arguments.html});
  const compare::Comparison comparison =
      compare::compare_files({side_of(arguments, arguments.before, "--before"),
                              side_of(arguments, arguments.after, "--after"), arguments.primaries},
                             thread_count(arguments.threads));
  const compare::Page page = page_of(comparison);
  write_reports([&] { return page.text(wants_colour(stdout)); },
                {{arguments.json, [&] { return to_json(comparison).text() + '\n'; }},
                 {arguments.markdown, [&] { return page.markdown(); }},
                 {arguments.html, [&] { return to_html(comparison); }}});
  if (comparison.outcome == compare::Outcome::kInconclusive) return ExitCode::kCannotConclude;
  return comparison.outcome == compare::Outcome::kWorse ? ExitCode::kGateFailed : ExitCode::kDone;
}

}  // namespace

Command compare_command() {
  const auto arguments = std::make_shared<CompareArguments>();
  SideArguments& before = arguments->before;
  SideArguments& after = arguments->after;
  return {
      "compare",
      say("Say whether runs got better or worse; exits 1 on worse, 3 on inconclusive"),
      {
          {"--before", &before.files, "FILE",
           say("The runs before the change, or their folder; five are a good start"), true},
          {"--after", &after.files, "FILE", say("The runs after it"), true},
          {"--app", &arguments->both.app, "NAME|PID",
           say("Judge this app, not the one that analyze puts first")},
          {"--primary", &arguments->primaries, "NAME[=TOLERANCE]",
           say("Up to six metrics that decide, such as fps=3% late_percent=0.5")},
          {"--by-scene", &arguments->by_scene, "", say("Also judge each scene of the recordings")},
          {"--scene", &arguments->both.scene, "NAME",
           say("Only this scene or benchmark; * stands for any text")},
          {"--from", &arguments->both.from, "SECONDS", say("Start here, counted from the start of each run")},
          {"--to", &arguments->both.to, "SECONDS", say("Stop here")},
          {"--before-app", &before.app, "NAME|PID", say("As --app, for the runs before")},
          {"--before-scene", &before.scene, "NAME", say("As --scene, for the runs before")},
          {"--before-from", &before.from, "SECONDS", say("As --from, for the runs before")},
          {"--before-to", &before.to, "SECONDS", say("As --to, for the runs before")},
          {"--after-app", &after.app, "NAME|PID", say("As --app, for the runs after")},
          {"--after-scene", &after.scene, "NAME", say("As --scene, for the runs after")},
          {"--after-from", &after.from, "SECONDS", say("As --from, for the runs after")},
          {"--after-to", &after.to, "SECONDS", say("As --to, for the runs after")},
          target_argument(arguments->target_fps),
          json_argument(arguments->json),
          {"--markdown", &arguments->markdown, "FILE", say("Write it for a pull request")},
          {"--html", &arguments->html, "FILE", say("Write a page that opens in any browser, offline")},
          {"--threads", &arguments->threads, "N", say("Read this many files at once")},
      },
      [arguments] { return run(*arguments); }};
}

}  // namespace frameowl::cli
