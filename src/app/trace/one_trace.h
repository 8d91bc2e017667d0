#pragma once

#include <map>

#include "app/record/test_command.h"
#include "app/trace/target.h"
#include "app/trace/trace_config.h"
#include "devices/android/tracing/session.h"

namespace frameowl::tracing {

// After perfetto has reached the service, atrace still has to tell the apps. Frames also need time to be
// shown.
constexpr Nanos kSettlingTime = 700 * kMillisecond;

using Sink = std::function<void(std::string_view)>;

struct TraceOptions {
  ConfigChoice config;
  Length length;
  // They are saved in the trace.
  std::map<std::string, std::string> tags;
  // Starts the app afresh, once the recording runs.
  bool launch = false;
  // Ends the recording early. What there is by then is still saved.
  std::shared_ptr<Cancellation> stop = std::make_shared<Cancellation>();
  // If given, it runs beside the recording, which ends with it.
  recorder::TestCommand* command = nullptr;
  Tell warn = [](const Message&) {};
  // Comes after the last piece, and throws unless the trace is now safe. Until then it stays on the phone
  // too.
  std::function<void()> finish_saving = [] {};
  // Is told how long it will last, if that is known.
  std::function<void(std::optional<Nanos>)> started = [](std::optional<Nanos>) {};
};

// Lints, records, hands the trace to `sink` piece by piece, and leaves nothing on the phone. What keeps the
// run from passing a gate, such as a crash, is saved in the trace, where the analysis finds it.
void record_trace(const Target& target, const TraceOptions& options, const Sink& sink);

// The steps that a probe shares with it.
void warn_before_start(const Target& target, const ReadyConfig& config, const Tell& warn);
void warn_of_leftovers(const devices::android::Workspace& workspace, const Tell& warn);
// `ending` follows the trace into the sink.
void take_only_trace(devices::android::Workspace& workspace, devices::android::TraceSession& session,
                     const TraceOptions& options, const Sink& sink, std::string_view ending = {});
Message where_unsaved(const std::string& path);

}  // namespace frameowl::tracing
