#include <fmt/format.h>

#include <algorithm>

#include "base/error.h"
#include "capture_config/lint.h"
#include "sim/android/parts.h"
#include "sim/android/perfetto/ftrace_setup.h"
#include "sim/android/perfetto/recording.h"
#include "sim/android/tools/options.h"

namespace frameowl::sim::android {
namespace {

constexpr const char* kTraceFolder = "/data/misc/perfetto-traces";
constexpr const char* kConfigFolder = "/data/misc/perfetto-configs";
// The service, and not the parser, refuses what these rules of `config lint` find.
constexpr std::string_view kServiceRules[] = {"no-buffer", "buffer-size", "buffer-index",
                                              "trigger",   "duration",    "guardrails"};

struct Daemon {
  int pid;
  std::string_view name;
  // Of one core, while anything is recorded.
  double load;
};
constexpr Daemon kDaemons[] = {{720, "traced", 0.02}, {721, "traced_probes", 0.06}};

using Service = std::shared_ptr<TracingService>;

int log_failure(const Call& call, std::string_view message) {
  log_line(call, message);
  return 1;
}

bool service_runs(const Phone& phone) { return phone.properties()["init.svc.traced"] == "running"; }

void shorten_options(Call& call) {
  constexpr std::pair<std::string_view, const char*> kLong[] = {
      {"--txt", "-T"},        {"--config", "-c"},          {"--out", "-o"},
      {"--background", "-d"}, {"--background-wait", "-d"}, {"-D", "-d"}};
  for (std::string& word : call.words) {
    for (const auto& [name, letter] : kLong) {
      if (word == name) word = letter;
    }
  }
}

// Returns the exit status if that is the end.
std::optional<int> judge(const Call& call, const std::vector<config::Problem>& problems) {
  const auto is_services = [](const config::Problem& problem) {
    return std::ranges::count(kServiceRules, problem.rule) > 0;
  };
  const config::Problem* refused = nullptr;
  for (const config::Problem& problem : problems) {
    if ((problem.severity != config::Severity::kError && problem.rule != "bom") ||
        problem.rule == "no-data-source")
      continue;
    if (is_services(problem)) {
      refused = &problem;
      continue;
    }
    call.err(fmt::format("-:{}:{} error: {}\n", problem.line, problem.column, problem.message));
    return log_failure(call, "The trace config is invalid, bailing out.");
  }
  if (refused == nullptr) return std::nullopt;
  log_line(call, "Connected to the Perfetto traced service, starting tracing");
  log_line(call, "Service error: " + refused->message.english());
  return 0;
}

int record(Call& call, const Options& options, const Service& service, const config::Document& document) {
  if (!options.has('o')) return log_failure(call, "Either --out or --upload is required");
  const std::string output = options.value('o') == "-" ? "-" : call.path(options.value('o'));
  if (output != "-" && !output.starts_with(std::string(kTraceFolder) + "/")) {
    return log_failure(call, fmt::format("Failed to open {}. (errno: 13, Permission denied)", output));
  }
  if (output != "-") call.phone.files().write(output, "");
  if (!options.has('d')) return run_recording(call, *service, document.root, output);
  const auto work = [&phone = call.phone, service, document, output](Job& job) {
    Call detached{{}, phone, job, job.words};
    run_recording(detached, *service, document.root, output);
  };
  call.out(fmt::format("{}\n", call.phone.spawn(call.words, work)->pid));
  return 0;
}

int run_config(Call& call, const Options& options, const Service& service) {
  const std::string file = call.path(options.value('c'));
  if (options.value('c') != "-" && !file.starts_with(kConfigFolder)) throw FileError(EACCES);
  const std::string text = options.value('c') == "-" ? call.all_input() : call.phone.files().read(file);
  if (!service_runs(call.phone))
    return log_failure(call, "Could not connect to the traced socket /dev/socket/traced_consumer.");
  const config::Linted linted = config::lint(text, config::android_version(call.phone.version()));
  const std::vector<const config::Node*> triggers = linted.document.root.all("activate_triggers");
  for (const config::Node* trigger : triggers) service->activate(trigger->value, kCommandLineProducer);
  if (!triggers.empty()) return 0;
  const std::optional<int> status = judge(call, linted.problems);
  return status ? *status : record(call, options, service, linted.document);
}

int perfetto_command(Call& call, const Service& service) {
  if (call.words.back() == "--version" && call.phone.version() >= 12) {
    call.out(
        fmt::format("Perfetto v{}.0 (N/A)\n", config::android_version(call.phone.version()).perfetto.first));
    return 0;
  }
  shorten_options(call);
  const std::optional<Options> options = Options::parse(call, "Tdc:o:");
  if (!options || !options->has('T') || !options->has('c')) {
    return log_failure(call, "The simulated phone takes only --txt -c CONFIG -o FILE [--background]");
  }
  try {
    return run_config(call, *options, service);
  } catch (const std::runtime_error& error) {
    return log_failure(call, fmt::format("Could not open the config or the output: {}", error.what()));
  }
}

GeneratedFiles daemon_files(const Service& service) {
  const auto path_of = [](const Daemon& daemon) { return fmt::format("/proc/{}/stat", daemon.pid); };
  return {[path_of] { return std::vector{path_of(kDaemons[0]), path_of(kDaemons[1])}; },
          [path_of, service](const std::string& path) -> std::optional<std::string> {
            const Daemon* daemon = std::ranges::find(kDaemons, path, path_of);
            if (daemon == std::end(kDaemons)) return std::nullopt;
            return fmt::format(
                "{0} ({1}) S 1 {0} 0 0 -1 4194560 900 0 0 0 40 {2:.0f} 0 0 20 0 2 0 310 10903470080 950\n",
                daemon->pid, daemon->name, to_seconds(service->busy_time()) * daemon->load * 100);
          }};
}

}  // namespace

void install_perfetto(Phone& phone) {
  phone.add_program("atrace", [](Call& call) {
    if (call.words.back() != "--list_categories")
      return call.fail("the simulated phone takes only --list_categories");
    call.out(atrace_category_list(call.phone.version()));
    return 0;
  });
  if (phone.version() < 10) return;
  phone.files().allow_writing(kTraceFolder);
  if (phone.version() >= 12) phone.files().allow_writing(kConfigFolder);
  if (phone.version() >= 11) {
    phone.set_property("persist.traced.enable", "1");
    for (const Daemon& daemon : kDaemons)
      phone.set_property(fmt::format("init.svc.{}", daemon.name), "running");
  }
  const auto service = std::make_shared<TracingService>(phone);
  phone.files().generate("/proc", daemon_files(service));
  phone.add_program("perfetto", [service](Call& call) { return perfetto_command(call, service); });
  phone.add_program("trigger_perfetto", [service](Call& call) {
    if (call.words.size() < 2) return log_failure(call, "At least one trigger must the specified.");
    for (std::size_t i = 1; i < call.words.size(); ++i)
      service->activate(call.words[i], kCommandLineProducer);
    return service_runs(call.phone) ? 0 : 1;
  });
}

}  // namespace frameowl::sim::android
