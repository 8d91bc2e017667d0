#include <filesystem>
#include <memory>

#include "app/gates/gates.h"
#include "app/gates/webhook.h"
#include "cli/commands.h"
#include "cli/gate_arguments.h"
#include "cli/outputs.h"
#include "cli/progress_bar.h"
#include "cli/tell.h"
#include "cli/values.h"
#include "os/output_file.h"
#include "output/compare/compare_views.h"

namespace frameowl::cli {
namespace {

struct CheckArguments {
  std::vector<std::string> files;
  std::string budget;
  std::vector<std::string> baseline;
  bool init = false;
  bool list = false;
  std::string app;
  std::string from;
  std::string to;
  std::string target_fps;
  std::string json;
  std::string junit;
  std::string markdown;
  std::string webhook;
  int threads = default_files_at_once();

  std::vector<std::string> outputs() const { return {json, junit, markdown}; }
  compare::Selection selection() const {
    return {.files = files,
            .app = app,
            .from = optional_time("--from", from),
            .to = optional_time("--to", to),
            .with_scenes = list,
            .target_fps = optional_target(target_fps)};
  }
};

void check_usage(const CheckArguments& arguments) {
  if (arguments.budget.empty() && !arguments.init && !arguments.list) {
    throw Error(
        Error::Kind::kUsage, say("--budget is required"),
        say("Give a TOML file of limits. frameowl check --init FILE... proposes one from good runs."));
  }
  const bool reports = !arguments.junit.empty() || !arguments.markdown.empty() || !arguments.webhook.empty();
  // Neither judges, so they must not pass for a gate in a script.
  if ((arguments.init && (reports || arguments.list || !arguments.json.empty())) ||
      (arguments.list && (reports || !arguments.budget.empty()))) {
    throw Error(Error::Kind::kUsage, say("--init and --list judge nothing"),
                say("Give --init at most a --budget to write, and --list at most --json."));
  }
  if (!arguments.webhook.empty()) compare::check_webhook(arguments.webhook);
  check_outputs(concatenated(concatenated(arguments.files, arguments.baseline), {arguments.budget}),
                arguments.outputs());
}

void init(const CheckArguments& arguments) {
  const std::string path = arguments.budget.empty() ? "-" : arguments.budget;
  std::error_code ignored;
  if (path != "-" && std::filesystem::exists(path, ignored))
    throw Error(Error::Kind::kUsage, say("{} exists", path),
                say("Remove it, or leave out --budget to see the proposal."));
  write_output(path, to_toml(propose_for_files(arguments.selection(), thread_count(arguments.threads))));
}

void list(const CheckArguments& arguments) {
  const std::vector<compare::Trial> runs = load_runs(arguments.selection(), thread_count(arguments.threads));
  write_reports([&] { return page_of(compare::all_of(runs)).text(wants_colour(stdout)); },
                {{arguments.json, [&] { return to_json(compare::all_of(runs)).text() + '\n'; }}});
}

// The gate's own result matters more than that of telling somebody.
void notify(const std::string& url, const compare::CheckResult& result) {
  try {
    compare::post_webhook(url, to_json(result).text());
  } catch (const Error& error) {
    warn(error.cause(), error.next_step());
  }
}

ExitCode judge(const CheckArguments& arguments) {
  const compare::CheckResult result = check_files(arguments.budget, arguments.selection(), arguments.baseline,
                                                  thread_count(arguments.threads));
  const compare::Page page = page_of(result);
  if (result.status != compare::Status::kPass && !arguments.webhook.empty())
    notify(arguments.webhook, result);
  write_reports([&] { return page.text(wants_colour(stdout)); },
                {{arguments.json, [&] { return to_json(result).text() + '\n'; }},
                 {arguments.junit, [&] { return to_junit(result); }},
                 {arguments.markdown, [&] { return page.markdown(); }}});
  if (result.status == compare::Status::kPass) return ExitCode::kDone;
  return result.status == compare::Status::kFail ? ExitCode::kGateFailed : ExitCode::kCannotConclude;
}

ExitCode run(CheckArguments& arguments) {
  open_folders(arguments.files);
  open_folders(arguments.baseline);
  check_usage(arguments);
  if (!arguments.init && !arguments.list) return judge(arguments);
  arguments.init ? init(arguments) : list(arguments);
  return ExitCode::kDone;
}

}  // namespace

Command check_command() {
  const auto arguments = std::make_shared<CheckArguments>();
  return {
      "check",
      say("Hold runs against a budget; exits 1 on a broken limit, 3 on too little data"),
      {
          {"FILE", &arguments->files, "",
           say("The runs: traces, recordings, dumps, benchmark results, or folders of them"), true},
          {"--budget", &arguments->budget, "FILE",
           say("Limits in TOML, such as [max] and under it late = 0")},
          {"--baseline", &arguments->baseline, "FILE",
           say("The runs that [max_increase] and [max_decrease] count from")},
          {"--init", &arguments->init, "",
           say("Propose a budget from these good runs; writes --budget if given")},
          {"--list", &arguments->list, "", say("Show each name that a budget can limit, with its value")},
          {"--app", &arguments->app, "NAME|PID", say("Judge this app, not the one that analyze puts first")},
          {"--from", &arguments->from, "SECONDS", say("Start here, counted from the start of each run")},
          {"--to", &arguments->to, "SECONDS", say("Stop here")},
          {"--target-fps", &arguments->target_fps, "N",
           say("Judge frames against this rate; it overrides the budget's target_fps")},
          json_argument(arguments->json),
          {"--junit", &arguments->junit, "FILE", say("Write it as JUnit's XML, a test for each limit")},
          {"--markdown", &arguments->markdown, "FILE", say("Write it for a pull request")},
          {"--webhook", &arguments->webhook, "URL", say("Post the JSON there unless it passes; needs curl")},
          {"--threads", &arguments->threads, "N", say("Read this many files at once")},
      },
      [arguments] { return run(*arguments); }};
}

}  // namespace frameowl::cli
