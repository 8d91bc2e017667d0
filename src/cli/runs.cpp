#include "cli/runs.h"

#include <fmt/core.h>

#include <filesystem>

#include "app/record/cooling.h"
#include "os/interruption.h"
#include "recording/writer.h"

namespace frameowl::cli {
namespace {

constexpr int kMaxRuns = 1000;

std::map<std::string, std::string> parse_tags(const std::vector<std::string>& texts) {
  std::map<std::string, std::string> tags;
  for (const std::string& text : texts) {
    const std::size_t equals = text.find('=');
    if (equals == 0 || equals == std::string::npos) {
      throw Error(Error::Kind::kUsage, fmt::format("--tag {} has no name and value", text),
                  "Write it as NAME=VALUE, such as build=1234.");
    }
    tags[text.substr(0, equals)] = text.substr(equals + 1);
  }
  return tags;
}

void cool(const phones::Found& phone, const std::string& app, double celsius) {
  double told = INFINITY;
  recorder::wait_until_cool(*phone.platform, phone.id, {.app_id = app, .stop = cancelled_by_interruption()},
                            celsius, [&](double now) {
                              if (std::abs(told - now) < 0.5) return;
                              told = now;
                              std::fprintf(stderr, "Waiting for the phone to cool from %.1f to %g °C\n", now,
                                           celsius);
                            });
}

}  // namespace

std::string with_suffix(const std::filesystem::path& path, const std::string& suffix) {
  return path.parent_path() / fmt::format("{}-{}{}", path.stem().string(), suffix, path.extension().string());
}

std::vector<Argument> RunArguments::list() {
  return {
      {"--force", &force, "", "Replace a file that exists"},
      {"--tag", &tags, "K=V", "Label the run, as in build=1234; can be repeated"},
      {"--repeat", &repeat, "N", "Make this many runs, each in a numbered file"},
      {"--warmup", &warmup, "N", "First make this many runs that are thrown away"},
      {"--cool-to", &cool_to, "DEGREES", "Before each run, wait until the battery is this cool, in Celsius"},
      {"--", &command, "COMMAND", "A UI test to run. The capture ends with it, and fails if it does"},
  };
}

std::vector<PlannedRun> RunArguments::runs() const {
  if (repeat < 1 || repeat > kMaxRuns || warmup < 0 || warmup > kMaxRuns) {
    throw Error(Error::Kind::kUsage, "--repeat or --warmup is out of range",
                fmt::format("Give 1 to {0} runs, and 0 to {0} warm-ups.", kMaxRuns));
  }
  std::vector<PlannedRun> all(warmup, {with_suffix(output, "warmup"), parse_tags(tags), true});
  const std::size_t digits = std::to_string(repeat).size();
  for (int number = 1; number <= repeat; ++number) {
    all.push_back({repeat == 1 ? output : with_suffix(output, fmt::format("{:0{}}", number, digits)),
                   parse_tags(tags)});
  }
  for (const PlannedRun& run : all) recording::require_free_path(run.path, force);
  return all;
}

void RunArguments::for_each(const std::vector<PlannedRun>& runs, const phones::Found& phone,
                            const std::string& app,
                            const std::function<bool(const PlannedRun&)>& capture) const {
  int number = 0;
  for (const PlannedRun& run : runs) {
    if (!std::isnan(cool_to) && !interrupted()) cool(phone, app, cool_to);
    if (interrupted()) return;
    ++number;
    if (runs.size() > 1) {
      std::fprintf(stderr, "%s %d of %d\n", run.warmup ? "Warm-up" : "Run",
                   run.warmup ? number : number - warmup, run.warmup ? warmup : repeat);
    }
    const bool go_on = capture(run);
    if (run.warmup) std::filesystem::remove(run.path);
    if (!go_on) return;
  }
}

recorder::TestCommand RunArguments::command_for(const PlannedRun& run, const phones::Found& phone,
                                                bool output_is_taken) const {
  ChildOptions options{
      {{"FRAMEOWL_RECORDING", std::filesystem::absolute(run.path)}, {"FRAMEOWL_DEVICE", phone.id}}};
  if (phone.platform->name() == "android") options.environment["ANDROID_SERIAL"] = phone.id;
  if (output_is_taken) options.output = 2;
  return {command, options};
}

}  // namespace frameowl::cli
