
#include <filesystem>
#include <memory>

#include "analysis/analyze.h"
#include "app/trace/flight_runs.h"
#include "app/trace/probe.h"
#include "app/trace/trace_views.h"
#include "base/duration.h"
#include "base/parallel.h"
#include "cli/commands.h"
#include "cli/flight_arguments.h"
#include "cli/outputs.h"
#include "cli/phone_arguments.h"
#include "cli/progress_bar.h"
#include "cli/runs.h"
#include "cli/tell.h"
#include "import/open_run.h"
#include "import/perfetto/run_notes.h"
#include "json/schema.h"
#include "os/interruption.h"
#include "os/key_watch.h"
#include "os/output_file.h"
#include "os/temporary_folder.h"
#include "output/analysis/analysis_views.h"
#include "recording/writer.h"

namespace frameowl::cli {
namespace {

struct Arguments {
  PhoneArguments phone;
  RunArguments runs;
  FlightArguments flight;
  std::string app;
  std::string duration;
  bool probe = false;
  bool launch = false;
  // With -o -. The analysis then reads a temporary copy.
  bool to_standard_output = false;

  bool output_is_taken() const { return phone.json == "-" || to_standard_output; }
};

struct Outcome {
  Json json;
  bool conclusive = true;
};

// The path itself for 1; then run-2.trace, run-3.trace and so on.
std::string numbered_path(const std::string& path, int number) {
  return number == 1 ? path : with_suffix(path, std::to_string(number));
}

// One `frameowl trace`, once its arguments are known to be good and its phone is found.
class Tracing {
 public:
  Tracing(const Arguments& arguments, const phones::AttachedPhone& phone, tracing::FlightOptions options,
          tracing::Length length)
      : arguments_(arguments),
        phone_(phone),
        target_(tracing::Target::reach(*phone.platform, phone.id, arguments.app)),
        options_(std::move(options)),
        length_(length) {}

  Outcome probe(const PlannedRun& run) const {
    std::optional<OutputFile> file;
    if (!run.path.empty()) file.emplace(run.path);
    tracing::TraceOptions options = trace_options(say("Probing"));
    if (file) options.finish_saving = [&] { file->close(); };
    const tracing::Probe result = tracing::probe(target_, options, [&](std::string_view bytes) {
      if (file) file->write(bytes);
    });
    show(to_text(result));
    return {with_schema(to_json(result))};
  }

  Outcome trace(const PlannedRun& run) const {
    recorder::TestCommand command = arguments_.runs.command_for(run, phone_, arguments_.output_is_taken());
    tracing::TraceOptions options = trace_options(say("Tracing"));
    options.tags = run.tags;
    options.launch = arguments_.launch;
    if (!arguments_.runs.command.empty()) options.command = &command;
    OutputFile file(run.path);
    options.finish_saving = [&] { file.close(); };
    tracing::record_trace(target_, options, [&](std::string_view bytes) {
      file.write(bytes);
      if (arguments_.to_standard_output) write_output("-", bytes);
    });
    if (run.warmup) return {};
    if (!arguments_.to_standard_output) tell(say("Saved {}", run.path));
    return analyze_saved(run.path);
  }

  Outcome fly(const PlannedRun& run) const {
    EarlierRuns earlier;
    earlier.note(run.path);
    for (int number = 2; number <= options_.max_traces; ++number) {
      const std::string path = numbered_path(run.path, number);
      recording::require_free_path(path, arguments_.runs.force);
      check_outputs({arguments_.flight.config}, {arguments_.phone.json}, path);
      earlier.note(path);
    }
    tracing::FlightOptions options = options_;
    // Nothing else would end it.
    options.stops_at_cap = !length_.duration && arguments_.runs.command.empty();
    const tracing::FlightPlan plan(target_, options, tell_warning);
    const bool with_keys = arguments_.runs.command.empty() && KeyWatch::possible();
    recorder::TestCommand command = arguments_.runs.command_for(run, phone_, arguments_.output_is_taken());
    std::atomic<bool> pressed = false;
    const tracing::SoloFlight solo{length_.duration, cancelled_by_interruption(),
                                   arguments_.runs.command.empty() ? nullptr : &command,
                                   [&] { return pressed.exchange(false); }};
    std::optional<KeyWatch> keys;
    if (with_keys) keys.emplace([&] { pressed = true; });
    announce(say("Watching"), length_.duration);
    announce_triggers(plan, with_keys);
    const auto save = [&](tracing::FlightTrace& trace, const std::string& bytes,
                          const std::function<void()>& saved) {
      save_flight(run, trace, bytes);
      saved();
    };
    const auto drop = [](const tracing::FlightTrace& trace, bool number_is_taken) {
      if (!number_is_taken) recording::remove_recording(trace.path);
    };
    const tracing::FlightSummary summary =
        tracing::fly_alone(*phone_.platform, plan, solo, {save, tell_warning, drop});
    if (!summary.failure) earlier.remove_unreplaced();
    const std::optional<std::string> failure = command.finish();
    if (failure) tell_warning(*failure);
    show(to_text(summary));
    return {with_schema(to_json(summary)), !summary.failure && !failure};
  }

 private:
  void show(const std::string& text) const {
    if (!arguments_.output_is_taken()) write_output("-", text);
  }

  void announce(const Message& verb, std::optional<Nanos> duration) const {
    const Message phone = target_.facts.simulated ? say("{} (simulated)", phone_.id) : phone_.id;
    const std::string& app = target_.package.name;
    tell(duration ? say("{} {} on {} for {:g} s. Ctrl-C stops.", verb, app, phone, to_seconds(*duration))
                  : say("{} {} on {}. Ctrl-C stops.", verb, app, phone));
  }

  tracing::TraceOptions trace_options(const Message& verb) const {
    return {.config = options_.config,
            .length = length_,
            .stop = cancelled_by_interruption(),
            .warn = tell_warning,
            .started = [this, verb](std::optional<Nanos> duration) { announce(verb, duration); }};
  }

  void save_flight(const PlannedRun& run, tracing::FlightTrace& trace, const std::string& bytes) const {
    trace.path = numbered_path(run.path, trace.number);
    OutputFile file(trace.path);
    file.write(bytes);
    file.write(perfetto::encode_run_notes({.tags = run.tags}));
    file.close();
    tell(say("Saved {}", trace.path));
  }

  // A trace without the app is kept, and what it does have is shown.
  Outcome analyze_saved(const std::string& path) const {
    const Run trace = open_run(path, core_count());
    bool has_app = true;
    Analysis analysis;
    try {
      analysis = analyze(trace, {.app = arguments_.app, .threads = core_count()});
    } catch (const Error& error) {
      tell_warning(say("{}. Was it running, and does the config record it?", error.cause()));
      has_app = false;
      analysis = analyze(trace, {.threads = core_count()});
    }
    show(analysis_text(trace, analysis, path, wants_colour(stdout)));
    for (const Problem& problem : analysis.health.problems) {
      if (problem.makes_partial && arguments_.output_is_taken())
        tell_warning(say("the trace is partial. {}", problem.message));
    }
    const bool wanted = !arguments_.phone.json.empty();
    return {wanted ? Json::raw(analysis_json(trace, analysis, arguments_.to_standard_output ? "-" : path))
                   : Json(),
            has_app && analysis.health.complete};
  }

  const Arguments& arguments_;
  const phones::AttachedPhone& phone_;
  const tracing::Target target_;
  const tracing::FlightOptions options_;
  const tracing::Length length_;
};

void check_mode(const Arguments& arguments, bool flies) {
  const RunArguments& runs = arguments.runs;
  const bool repeats = runs.repeat != 1 || runs.warmup != 0;
  if (arguments.probe && (repeats || !runs.command.empty())) {
    throw Error(Error::Kind::kUsage, say("a probe is one short run"),
                say("Leave out --repeat, --warmup and the command."));
  }
  if (arguments.launch && (flies || arguments.probe)) {
    throw Error(Error::Kind::kUsage, say("--launch is for one trace of a start"),
                say("Leave out --probe and --flight, or use `frameowl record --launch`."));
  }
  if (flies && repeats) {
    throw Error(Error::Kind::kUsage, say("a flight recorder on its own is not repeated"),
                say("Use `frameowl record --flight`, which keeps each run's traces in its recording."));
  }
  if (runs.output == "-" && (flies || repeats || arguments.probe || arguments.phone.json == "-")) {
    throw Error(Error::Kind::kUsage, say("standard output takes one trace and nothing else"),
                say("With --flight, --probe, --repeat, --warmup or --json -, give -o a file."));
  }
  if (runs.output.empty() && !arguments.probe) {
    throw Error(Error::Kind::kUsage, say("nothing says where to save the trace"),
                say("Give -o FILE, such as -o run.perfetto-trace."));
  }
}

// A config that no phone takes is refused before any phone is looked for.
void check_config(const Arguments& arguments, const tracing::ConfigChoice& config,
                  const tracing::Length& length, bool flies) {
  if (flies) {
    tracing::config_for_flight(config, arguments.app, std::nullopt, "frameowl");
  } else if (!arguments.probe) {
    const bool ends = tracing::config_for_trace(config, arguments.app, std::nullopt, length).duration ||
                      length.duration || length.until_stopped;
    if (ends || arguments.runs.repeat + arguments.runs.warmup == 1) return;
    throw Error(Error::Kind::kUsage, say("nothing says when each run ends"),
                say("Give --duration or a command after --."));
  }
}

ExitCode run(Arguments& arguments) {
  tracing::FlightOptions options = arguments.flight.options();
  if (arguments.probe && arguments.flight.wanted() && !options.config.text && options.config.preset.empty()) {
    options.config.preset = "flight-recorder";
  }
  if (arguments.launch && !options.config.text && options.config.preset.empty())
    options.config.preset = "startup";
  const bool has_ring = tracing::is_flight_config(options.config, arguments.app);
  const bool flies = !arguments.probe && (arguments.flight.wanted() || has_ring);
  check_mode(arguments, flies);
  tracing::Length length{.until_stopped = !arguments.runs.command.empty()};
  if (!arguments.duration.empty()) length.duration = parse_duration("--duration", arguments.duration);
  check_config(arguments, options.config, length, flies);
  std::optional<TemporaryFolder> folder;
  arguments.to_standard_output = arguments.runs.output == "-";
  if (arguments.to_standard_output) arguments.runs.output = folder.emplace().path("trace");
  const std::vector<PlannedRun> runs =
      arguments.runs.output.empty() ? std::vector<PlannedRun>(1) : arguments.runs.runs();
  for (const PlannedRun& each : runs)
    check_outputs({arguments.flight.config}, {arguments.phone.json}, each.path);

  const phones::Platforms platforms = arguments.phone.platforms();
  const phones::AttachedPhone phone = phones::choose_phone(platforms, arguments.phone.reach.device);
  const Tracing tracer(arguments, phone, options, length);
  std::vector<Outcome> outcomes;
  arguments.runs.for_each(runs, phone, arguments.app, [&](const PlannedRun& each) {
    Outcome outcome = arguments.probe ? tracer.probe(each) : (flies ? tracer.fly(each) : tracer.trace(each));
    if (!each.warmup) outcomes.push_back(std::move(outcome));
    return true;
  });
  if (!arguments.phone.json.empty() && !outcomes.empty()) {
    const Json all = arguments.runs.repeat == 1
                         ? outcomes[0].json
                         : with_schema({{"runs", Json::array_of(outcomes, &Outcome::json)}});
    write_report(arguments.phone.json, all.text() + (all.text().ends_with('\n') ? "" : "\n"));
  }
  const bool all_good =
      std::ssize(outcomes) == arguments.runs.repeat && std::ranges::all_of(outcomes, &Outcome::conclusive);
  return all_good ? ExitCode::kDone : ExitCode::kCannotConclude;
}

}  // namespace

Command trace_command() {
  const auto arguments = std::make_shared<Arguments>();
  const std::vector<Argument> own = {
      {"--app", &arguments->app, "ID", say("The app, as `frameowl apps` lists it"), true},
      {"-o,--output", &arguments->runs.output, "FILE", say("The trace, such as run.perfetto-trace")},
      {"--duration", &arguments->duration, "TIME",
       say("Stop after this, such as 10s; else as the config says")},
      {"--launch", &arguments->launch, "",
       say("Start the app afresh once the trace runs; the preset is then startup")},
      {"--probe", &arguments->probe, "",
       say("Run the config briefly; report its setup errors, CPU cost and write rate")},
  };
  return {"trace", say("Record a Perfetto trace of an Android app, and say why frames were late"),
          joined({own, arguments->flight.list(), arguments->runs.list(), arguments->phone.list()}),
          [arguments] { return run(*arguments); }};
}

}  // namespace frameowl::cli
