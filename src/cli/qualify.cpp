#include "app/lab/qualify.h"

#include <cstdio>
#include <memory>

#include "app/lab/lab_views.h"
#include "app/lab/ledger.h"
#include "app/lab/verdict.h"
#include "cli/commands.h"
#include "cli/outputs.h"
#include "cli/progress_bar.h"
#include "cli/tell.h"
#include "cli/values.h"
#include "os/home.h"
#include "os/interruption.h"
#include "os/output_file.h"
#include "os/program.h"

namespace frameowl::cli {
namespace {

struct QualifyArguments {
  std::string subject;
  std::string lab;
  std::string plan;
  std::string device;
  std::string tunnel;
  std::string timeout;
  std::string json;
  bool all = false;

  Argument lab_option() {
    return {"--lab", &lab, "DIR", say("The lab's folder; by default `lab` in Frameowl's home folder")};
  }
  Argument plan_option() {
    return {"--plan", &plan, "FILE",
            say("The plan; by default plan.toml in the lab's folder, if it is there")};
  }

  std::filesystem::path lab_folder() const {
    return lab.empty() ? lab::lab_folder_in(home_folder()) : std::filesystem::path(lab);
  }
  lab::LabPlan read_plan() const {
    const std::string path = plan.empty() ? (lab_folder() / "plan.toml").string() : plan;
    return plan.empty() && !std::filesystem::exists(path) ? lab::LabPlan() : lab::read_plan(path);
  }

  lab::Options options() const {
    check_outputs({plan}, {json});
    lab::Options made{lab_folder(), read_plan(), devices::ios::LinkOptions::from_environment(), device,
                      (program_folder() / "frameowl-sim").string()};
    made.link.tunnel_address = tunnel;
    made.link.wait_limit = {step_timeout(timeout).value_or(WaitLimit().timeout), cancelled_by_interruption()};
    made.progress = tell;
    return made;
  }

  ExitCode report(const lab::Outcome& outcome) const {
    write_reports([&] { return to_text(outcome, wants_colour(stdout)); },
                  {{json, [&] { return to_json(outcome); }}});
    return outcome.exit_code();
  }
};

using SharedArguments = std::shared_ptr<QualifyArguments>;

Command attempt_command(const SharedArguments& given, const char* name, const Message& summary,
                        std::vector<Argument> own,
                        std::function<lab::Outcome(const lab::Options&, const std::string&)> run) {
  own.insert(own.end(),
             {{"--device", &given->device, "ID", say("The iPhone, if several are attached")},
              given->lab_option(),
              given->plan_option(),
              json_argument(given->json),
              timeout_argument(given->timeout),
              {"--tunnel", &given->tunnel, "[IP]:PORT", say("Use another program's tunnel to the iPhone")}});
  return {name, summary, own,
          [given, run = std::move(run)] { return given->report(run(given->options(), given->subject)); }};
}

ExitCode print_status(const QualifyArguments& given) {
  check_outputs({}, {given.json});
  const lab::Ledger ledger = lab::read_ledger(given.lab_folder());
  write_reports([&] { return to_text(ledger, given.all, wants_colour(stdout)); },
                {{given.json, [&] { return to_json(ledger); }}});
  return ExitCode::kDone;
}

ExitCode verify_folder(const QualifyArguments& given) {
  check_outputs({}, {given.json});
  const std::string inside = std::filesystem::weakly_canonical(given.subject).generic_string() + '/';
  if (!given.json.empty() && given.json != "-" &&
      std::filesystem::weakly_canonical(std::filesystem::absolute(given.json))
          .generic_string()
          .starts_with(inside))
    throw Error(Error::Kind::kUsage, say("writing {} would break the seal", given.json),
                say("Write it outside the attempt's folder."));
  return given.report(lab::verify(given.subject));
}

}  // namespace

Command qualify_command() {
  const auto given = std::make_shared<QualifyArguments>();
  return {
      .name = "qualify",
      .summary = say("Prove an iPhone metric against a known workload and an independent reference"),
      .subcommands = {
          attempt_command(
              given, "smoke", say("Test the channel with a short trace, and do nothing else"), {},
              [](const lab::Options& options, const std::string&) { return lab::run_smoke(options); }),
          attempt_command(
              given, "reference", say("Compare frames and their formulas with an Instruments trace"),
              {{"METRIC", &given->subject, "", say("One frame metric; by default all")}}, lab::run_reference),
          attempt_command(given, "rounds", say("Record a metric under known loads, five times"),
                          {{"METRIC", &given->subject, "", say("An id from `frameowl metrics`"), true}},
                          lab::run_rounds),
          attempt_command(
              given, "archive", say("Free the fixture's run slots, without deleting anything"), {},
              [](const lab::Options& options, const std::string&) { return lab::run_archive(options); }),
          {"status",
           say("Print the ledger: what has been shown of each metric"),
           {given->lab_option(),
            json_argument(given->json),
            {"--all", &given->all, "", say("Also list metrics without attempts")}},
           [given] { return print_status(*given); }},
          {"verify",
           say("Check an attempt's seal, and work out its verdict again"),
           {{"DIR", &given->subject, "", say("The attempt's folder"), true}, json_argument(given->json)},
           [given] { return verify_folder(*given); }},
          {"plan",
           say("Print the plan with every key"),
           {given->lab_option(), given->plan_option()},
           [given] {
             write_output("-", to_toml(given->read_plan()));
             return ExitCode::kDone;
           }}}};
}

}  // namespace frameowl::cli
