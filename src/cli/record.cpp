
#include <algorithm>
#include <memory>

#include "app/record/live_view.h"
#include "app/record/record_views.h"
#include "app/record/recorder.h"
#include "app/record/run_watch.h"
#include "app/trace/flight_runs.h"
#include "app/trace/trace_views.h"
#include "base/duration.h"
#include "base/text.h"
#include "cli/commands.h"
#include "cli/flight_arguments.h"
#include "cli/outputs.h"
#include "cli/phone_arguments.h"
#include "cli/progress_bar.h"
#include "cli/runs.h"
#include "cli/values.h"
#include "os/interruption.h"
#include "os/key_watch.h"

namespace frameowl::cli {
namespace {

constexpr Nanos kShortestScreenshotPeriod = 500 * kMillisecond;

struct Arguments {
  PhoneArguments phone;
  RunArguments runs;
  FlightArguments flight;
  std::string app;
  std::string duration;
  std::vector<std::string> metrics;
  bool launch = false;
  bool log = false;
  bool causes = false;
  std::string screenshots;
  std::string layer;
  std::string target_fps;

  bool output_is_taken() const { return phone.json == "-"; }
};

Nanos parse_at_least(std::string_view flag, const std::string& text, Nanos least) {
  const Nanos length = parse_duration(flag, text);
  if (length < least) {
    throw Error(Error::Kind::kUsage, say("{} {} is too short", flag, text),
                say("Give at least {}s.", to_seconds(least)));
  }
  return length;
}

std::vector<std::string> split_at_commas(const std::vector<std::string>& lists) {
  std::vector<std::string> items;
  for (const std::string& list : lists) {
    for (const std::string_view item : split(list, ",")) {
      if (!trim(item).empty()) items.emplace_back(trim(item));
    }
  }
  return items;
}

recorder::Options options_of(const Arguments& arguments) {
  recorder::Options options{
      .replace = arguments.runs.force,
      .metrics = split_at_commas(arguments.metrics),
      .live = {.app_id = arguments.app, .launch = arguments.launch, .layer = arguments.layer}};
  options.live.causes = arguments.causes;
  options.live.log = arguments.log;
  if (optional_target(arguments.target_fps)) options.tags[kTargetTag] = trim(arguments.target_fps);
  if (!arguments.duration.empty())
    options.duration = parse_at_least("--duration", arguments.duration, kTickPeriod);
  if (!arguments.screenshots.empty()) {
    options.live.screenshot_period =
        parse_at_least("--screenshots", arguments.screenshots, kShortestScreenshotPeriod);
  }
  if (arguments.runs.repeat + arguments.runs.warmup > 1 && !options.duration &&
      arguments.runs.command.empty()) {
    throw Error(Error::Kind::kUsage, say("nothing says when each run ends"),
                say("With --repeat or --warmup, give --duration or a command after --."));
  }
  return options;
}

// A reader that has gone away is no reason to stop recording.
void show(const std::string& text, std::FILE* stream) {
  std::fputs(text.c_str(), stream);
  std::fflush(stream);
}

std::optional<tracing::FlightPlan> plan_flight(const Arguments& arguments,
                                               const phones::AttachedPhone& phone) {
  const FlightArguments& flight = arguments.flight;
  if (flight.wanted()) {
    const tracing::FlightOptions options = flight.options();
    return tracing::FlightPlan(tracing::Target::reach(*phone.platform, phone.id, arguments.app), options,
                               tell_warning);
  }
  if (flight.preset.empty() && flight.config.empty()) return std::nullopt;
  throw Error(Error::Kind::kUsage, say("a Perfetto config is given, and nothing to use it"),
              say("Add --flight, or use `frameowl trace`."));
}

// The flight recorder beside one run, if one is asked for.
class Flight {
 public:
  Flight(std::optional<tracing::Ring> ring, recorder::Recorder& recorder, bool may_read_keys) {
    if (!ring) return;
    const bool with_keys = may_read_keys && KeyWatch::possible();
    announce_triggers(ring->plan(), with_keys);
    flight_.emplace(std::move(*ring), recorder.plan().start, tracing::attaching_to(recorder));
    if (with_keys) keys_.emplace([this] { flight_->trigger(tracing::kKeyPress); });
  }

  void watch(const Tick& tick) {
    if (flight_) flight_->watch(tick);
  }
  std::optional<tracing::FlightSummary> finish() {
    keys_.reset();
    return flight_ ? std::optional(flight_->finish()) : std::nullopt;
  }

 private:
  std::optional<tracing::FlightRecorder> flight_;
  std::optional<KeyWatch> keys_;
};

recorder::RecordedRun record_run(const Arguments& arguments, const phones::AttachedPhone& phone,
                                 const PlannedRun& run, recorder::Options options,
                                 const std::optional<tracing::FlightPlan>& plan) {
  options.path = run.path;
  options.tags.insert(run.tags.begin(), run.tags.end());
  options.live.stop = cancelled_by_interruption();
  std::optional<tracing::Ring> ring;
  if (plan) ring.emplace(*plan, tell_warning);
  recorder::Recorder recorder(*phone.platform, phone.id, options);
  show(recorder::start_text(recorder.subject(), run.path, options.duration), stderr);
  Flight flight(std::move(ring), recorder, arguments.runs.command.empty());

  std::FILE* const screen = arguments.output_is_taken() ? stderr : stdout;
  // A command's own output would tear a panel that is drawn in place.
  recorder::LiveView view(recorder.plan(), is_terminal(screen) && arguments.runs.command.empty(),
                          arguments.causes);
  recorder::TestCommand command = arguments.runs.command_for(run, phone, arguments.output_is_taken());
  recorder::RecordedRun result{run.path};
  recorder::RunWatch watch;
  bool command_had_ended = false;
  const auto on_tick = [&](const Tick& tick) {
    show(view.text(tick), screen);
    std::ranges::copy_if(tick.marks, std::back_inserter(result.failing_marks), &Mark::fails_run);
    watch.see(tick);
    flight.watch(tick);
    if (tick.closing) return;
    // The first tick shows that values flow, and one more after the end brings the last frames.
    if (!interrupted()) command.start();
    if (std::exchange(command_had_ended, command.ended())) recorder.complete();
  };
  const recorder::Listener listener = {
      .tick = on_tick,
      .mark = [&](const Mark& mark) { show(view.text(mark), screen); },
      .causes = [&](const recorder::CauseNews& news) { show(view.text(news), screen); }};
  result.info = recorder.run(listener, [&] {
    if (const std::optional<std::string> failure = command.finish()) recorder.fail(*failure);
    result.flight = flight.finish();
  });
  result.shortfalls = watch.shortfalls(result.info);
  result.causes = view.ranking();
  if (!run.warmup) show(view.last_text(), screen);
  if (!run.warmup) show((result.flight ? to_text(*result.flight) : "") + recorder::to_text(result), screen);
  // A script looks for the reason of an exit code on standard error.
  if (screen == stdout && !is_terminal(stdout)) std::ranges::for_each(result.shortfalls, tell_warning);
  return result;
}

ExitCode run(Arguments& arguments) {
  const recorder::Options options = options_of(arguments);
  const std::vector<PlannedRun> runs = arguments.runs.runs();
  for (const PlannedRun& run : runs)
    check_outputs({run.path, arguments.flight.config}, {arguments.phone.json});
  const phones::Platforms platforms = arguments.phone.platforms();
  const phones::AttachedPhone phone = phones::choose_phone(platforms, arguments.phone.reach.device);
  const std::optional<tracing::FlightPlan> plan = plan_flight(arguments, phone);
  std::vector<recorder::RecordedRun> results;
  arguments.runs.for_each(runs, phone, arguments.app, [&](const PlannedRun& run) {
    recorder::RecordedRun result = record_run(arguments, phone, run, options, plan);
    if (!run.warmup) results.push_back(std::move(result));
    return true;
  });
  write_report(arguments.phone.json, recorder::to_json(results));
  // A crash is no failure to record: the recording holds it, for a gate to judge.
  const auto failed = [](const recorder::RecordedRun& run) {
    return !run.info.failures.empty() || !run.shortfalls.empty() || (run.flight && run.flight->failure);
  };
  const bool all_good = std::ssize(results) == arguments.runs.repeat && std::ranges::none_of(results, failed);
  return all_good ? ExitCode::kDone : ExitCode::kCannotConclude;
}

}  // namespace

Command record_command() {
  const auto arguments = std::make_shared<Arguments>();
  const std::vector<Argument> own = {
      {"--app", &arguments->app, "ID", say("The app, as `frameowl apps` lists it"), true},
      {"-o,--output", &arguments->runs.output, "FILE", say("The recording, such as run.frameowl"), true},
      {"--duration", &arguments->duration, "TIME", say("Stop after this, such as 30s or 8h; else at Ctrl-C")},
      {"--metrics", &arguments->metrics, "GLOB,...",
       say("Only these, such as '*.frame.*' or 'default,*.pss'; see `frameowl metrics`")},
      {"--causes", &arguments->causes, "",
       say("Find the cause of every late frame and stall, as it happens")},
      {"--target-fps", &arguments->target_fps, "N",
       say("The rate to keep; the recording is judged against it from then on")},
      {"--launch", &arguments->launch, "", say("Start the app afresh")},
      {"--screenshots", &arguments->screenshots, "TIME", say("Save a screenshot this often, such as 2s")},
      {"--log", &arguments->log, "", say("Android: also record the app's log")},
      {"--layer", &arguments->layer, "NAME", say("Android: take frames from this layer")},
  };
  return {"record", say("Record an app's frames, CPU, GPU, memory and power, live"),
          joined({own, arguments->flight.list(), arguments->runs.list(), arguments->phone.list()}),
          [arguments] { return run(*arguments); }};
}

}  // namespace frameowl::cli
