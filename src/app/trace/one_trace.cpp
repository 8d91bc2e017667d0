#include "app/trace/one_trace.h"

#include <utility>

#include "base/clock.h"
#include "import/perfetto/run_notes.h"

namespace frameowl::tracing {
namespace {

namespace adb = devices::android;

constexpr Nanos kPollPeriod = 50 * kMillisecond;
// If perfetto is this far past its duration, as when the phone slept, it is stopped.
constexpr Nanos kOverdue = 10 * kSecond;
// On a slow link, word of its start can come that late.
constexpr Nanos kSlack = 3 * kSecond;

// Returns why the trace is shorter than asked for, if it is.
std::optional<std::string> follow_to_end(adb::TraceSession& session, const ReadyConfig& config,
                                         const TraceOptions& options, std::function<void()> launch) {
  const Nanos start = steady_now();
  const std::optional<Nanos> planned = config.duration ? config.duration : options.length.duration;
  const Nanos limit = planned ? *planned + (config.duration ? kOverdue : 0) : kMaxTime;
  while (!session.ended() && !options.stop->cancelled() && steady_now() - start < limit) {
    session.follow(kPollPeriod);
    if (steady_now() - start < kSettlingTime) continue;
    if (launch) std::exchange(launch, nullptr)();
    if (options.command == nullptr) continue;
    options.command->start();
    if (!options.command->ended()) continue;
    session.follow(kSettlingTime);
    break;
  }
  const Nanos lasted = steady_now() - start;
  const bool by_itself = session.ended();
  session.stop();
  if (!planned) return std::nullopt;
  const bool cut = by_itself ? config.duration && lasted + kSlack < *planned : options.stop->cancelled();
  if (!cut) return std::nullopt;
  const double seconds = to_seconds(lasted);
  return (by_itself
              ? say("the recording ended on the phone after {:.1f} of {:g} s", seconds, to_seconds(*planned))
              : say("the recording was interrupted after {:.1f} of {:g} s", seconds, to_seconds(*planned)))
      .english();
}

}  // namespace

void warn_before_start(const Target& target, const ReadyConfig& config, const Tell& warn) {
  for (const Message& warning : config.warnings) warn(warning);
  for (const Message& warning : target.category_warnings(config.document.root)) warn(warning);
}

Message where_unsaved(const std::string& path) {
  return say(
      "a trace that could not be saved is still on the phone. Get it with `adb pull {0}`, then remove it "
      "with "
      "`adb shell rm {0}`",
      path);
}

void warn_of_leftovers(const adb::Workspace& workspace, const Tell& warn) {
  if (workspace.leftovers() > 0)
    warn(say("removed what an earlier run that was cut off had left on the phone"));
  for (const std::string& path : workspace.unsaved()) warn(where_unsaved(path));
}

void take_only_trace(adb::Workspace& workspace, adb::TraceSession& session, const TraceOptions& options,
                     const Sink& sink, std::string_view ending) {
  const std::vector<adb::WrittenTrace> written = session.take_written();
  std::size_t bytes = 0;
  if (!written.empty()) {
    const std::string& path = written.back().path;
    workspace.keep(path);
    try {
      workspace.phone().pull(path, [&](std::string_view piece) {
        bytes += piece.size();
        sink(piece);
      });
      if (bytes > 0) {
        sink(ending);
        options.finish_saving();
      }
    } catch (...) {
      options.warn(where_unsaved(path));
      throw;
    }
    workspace.discard(path);
  }
  if (bytes > 0) return;
  throw Error(
      Error::Kind::kDevice, say("perfetto ended without recording anything: {}", session.remarks()),
      say("A config with triggers records only once one is fired. Else see `adb logcat -s perfetto`."));
}

void record_trace(const Target& target, const TraceOptions& options, const Sink& sink) {
  const ReadyConfig config = config_for_trace(options.config, target.app, target.android, options.length);
  warn_before_start(target, config, options.warn);
  adb::Workspace workspace(target.phone, target.facts.sdk);
  warn_of_leftovers(workspace, options.warn);
  std::function<void()> launch;
  if (options.launch) {
    launch = [&, activity = adb::ready_to_launch(workspace.shell(), target.package.name)] {
      adb::launch(workspace.shell(), activity);
    };
  }
  CrashWatch crashes(target, workspace.shell());

  adb::TraceSession session(workspace, config.text);
  options.started(config.duration ? config.duration : options.length.duration);
  perfetto::RunNotes notes{.tags = options.tags,
                           .interruption = follow_to_end(session, config, options, std::move(launch)),
                           .conditions = adb::conditions_of(target.package)};
  if (options.command != nullptr) {
    if (const std::optional<std::string> failure = options.command->finish())
      notes.failures.push_back(*failure);
  }
  for (std::string& failure : crashes.failures(workspace.shell()))
    notes.failures.push_back(std::move(failure));
  if (options.launch) notes.launch_time = crashes.launch_time();
  take_only_trace(workspace, session, options, sink, perfetto::encode_run_notes(notes));
}

}  // namespace frameowl::tracing
