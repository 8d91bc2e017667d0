#include "cli/runs.h"

#include <fmt/core.h>

#include <filesystem>
#include <set>
#include <utility>

#include "app/record/cooling.h"
#include "base/text.h"
#include "cli/tell.h"
#include "os/interruption.h"
#include "recording/writer.h"

namespace frameowl::cli {
namespace {

constexpr int kMaxRuns = 1000;

// The files of an earlier --repeat with this output, with the further traces of each. A number such as that
// of run-2024.trace is of no series, since a series of that width would begin at run-0001.trace.
std::vector<std::string> earlier_series(const std::filesystem::path& output) {
  const std::string start = output.stem().string() + "-";
  std::map<std::size_t, std::vector<std::string>> by_width;
  std::set<std::size_t> widths = {1};
  std::error_code ignored;
  for (const auto& entry : std::filesystem::directory_iterator(output.parent_path() / ".", ignored)) {
    const std::string stem = entry.path().stem().string();
    std::string_view rest = stem;
    if (entry.path().extension() != output.extension() || !entry.is_regular_file(ignored) ||
        !take_prefix(rest, start)) {
      continue;
    }
    const std::string_view digits = rest.substr(0, rest.find('-'));
    const unsigned number = to_number<unsigned>(digits).value_or(0);
    if (number == 0 || number > kMaxRuns) continue;
    if (digits != rest && !to_number<unsigned>(rest.substr(digits.size() + 1))) continue;
    if (digits.starts_with('0')) widths.insert(digits.size());
    by_width[digits.size()].push_back((output.parent_path() / entry.path().filename()).string());
  }
  std::vector<std::string> files;
  for (const std::size_t width : widths)
    files.insert(files.end(), by_width[width].begin(), by_width[width].end());
  return files;
}

void cool(const phones::AttachedPhone& phone, const std::string& app, double celsius) {
  double told = INFINITY;
  recorder::wait_until_cool(*phone.platform, phone.id, {.app_id = app, .stop = cancelled_by_interruption()},
                            celsius, [&](double now) {
                              if (std::abs(told - now) < 0.5) return;
                              told = now;
                              tell(say("Waiting for the phone to cool from {:.1f} to {:g} °C", now, celsius));
                            });
}

}  // namespace

std::map<std::string, std::string> parse_tags(const std::vector<std::string>& texts) {
  std::map<std::string, std::string> tags;
  for (const std::string& text : texts) {
    const std::size_t equals = text.find('=');
    if (equals == 0 || equals == std::string::npos) {
      throw Error(Error::Kind::kUsage, say("--tag {} has no name and value", text),
                  say("Write it as NAME=VALUE, such as build=1234."));
    }
    tags[text.substr(0, equals)] = text.substr(equals + 1);
  }
  return tags;
}

void EarlierRuns::note(const std::string& path) {
  std::error_code failure;
  const std::filesystem::file_time_type time = std::filesystem::last_write_time(path, failure);
  if (!failure) times_[path] = time;
}

void EarlierRuns::remove_unreplaced() {
  for (const auto& [path, time] : std::exchange(times_, {})) {
    std::error_code failure;
    if (std::filesystem::last_write_time(path, failure) != time || recording::is_running(path)) continue;
    recording::remove_recording(path);
    tell(say("Removed the earlier run {}", path));
  }
}

std::string with_suffix(const std::filesystem::path& path, const std::string& suffix) {
  return (path.parent_path() /
          fmt::format("{}-{}{}", path.stem().string(), suffix, path.extension().string()))
      .string();
}

std::vector<Argument> RunArguments::list() {
  return {
      {"--force", &force, "", say("Replace a file that exists")},
      {"--tag", &tags, "K=V", say("Label the run, as in build=1234; can be repeated")},
      {"--repeat", &repeat, "N", say("Make this many runs, each in a numbered file")},
      {"--warmup", &warmup, "N", say("First make this many runs that are thrown away")},
      {"--cool-to", &cool_to, "DEGREES",
       say("Before each run, wait until the battery is this cool, in Celsius")},
      {"--", &command, "COMMAND", say("A UI test to run. The capture ends with it, and fails if it does")},
  };
}

std::vector<PlannedRun> RunArguments::runs() const {
  if (repeat < 1 || repeat > kMaxRuns || warmup < 0 || warmup > kMaxRuns) {
    throw Error(Error::Kind::kUsage, say("--repeat or --warmup is out of range"),
                say("Give 1 to {0} runs, and 0 to {0} warm-ups.", kMaxRuns));
  }
  std::vector<PlannedRun> all(warmup, {with_suffix(output, "warmup"), parse_tags(tags), true});
  const std::size_t digits = std::to_string(repeat).size();
  for (int number = 1; number <= repeat; ++number) {
    all.push_back({repeat == 1 ? output : with_suffix(output, fmt::format("{:0{}}", number, digits)),
                   parse_tags(tags)});
  }
  for (const PlannedRun& run : all) recording::require_free_path(run.path, force);
  if (repeat == 1) return all;
  for (const std::string& earlier : earlier_series(output)) recording::require_free_path(earlier, force);
  return all;
}

void RunArguments::for_each(const std::vector<PlannedRun>& runs, const phones::AttachedPhone& phone,
                            const std::string& app,
                            const std::function<bool(const PlannedRun&)>& capture) const {
  // They go only once there is a new run, so that a phone that fails at the start costs nothing.
  EarlierRuns earlier;
  if (repeat > 1 && !output.empty()) {
    for (const std::string& path : earlier_series(output)) earlier.note(path);
  }
  int number = 0;
  for (const PlannedRun& run : runs) {
    if (!std::isnan(cool_to) && !interrupted()) cool(phone, app, cool_to);
    if (interrupted()) return;
    ++number;
    if (runs.size() > 1) {
      tell(run.warmup ? say("Warm-up {} of {}", number, warmup)
                      : say("Run {} of {}", number - warmup, repeat));
    }
    const bool go_on = capture(run);
    if (run.warmup) {
      std::filesystem::remove(run.path);
    } else {
      earlier.remove_unreplaced();
    }
    if (!go_on) return;
  }
}

recorder::TestCommand RunArguments::command_for(const PlannedRun& run, const phones::AttachedPhone& phone,
                                                bool output_is_taken) const {
  ChildOptions options{
      {{"FRAMEOWL_RECORDING", std::filesystem::absolute(run.path).string()}, {"FRAMEOWL_DEVICE", phone.id}}};
  if (phone.platform->name() == "android") options.environment["ANDROID_SERIAL"] = phone.id;
  if (output_is_taken) options.output = 2;
  return {command, options};
}

}  // namespace frameowl::cli
