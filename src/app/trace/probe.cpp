#include "app/trace/probe.h"

#include <fmt/core.h>

#include "analysis/analyze.h"
#include "app/config/trace_rates.h"
#include "app/trace/daemon_cpu.h"
#include "base/clock.h"
#include "base/parallel.h"
#include "base/text.h"
#include "capture_config/presets.h"
#include "capture_config/settings.h"
#include "catalog/language.h"
#include "import/open_run.h"

namespace frameowl::tracing {
namespace {

namespace adb = devices::android;

constexpr Nanos kLongestProbe = 60 * kSecond;
constexpr Nanos kShortestProbe = kSecond;
// Those that every phone with them writes to at once, and that the reader can tell apart.
constexpr std::string_view kTalkativeSources[] = {"linux.ftrace", "linux.process_stats", "linux.sys_stats",
                                                  "linux.perf", "android.packages_list"};

void add_setup_errors(const Capture& capture, Probe& result) {
  for (const std::string& event : capture.unavailable_events) {
    if (config::is_optional_event(event)) {
      result.absent_events.push_back(event);
    } else {
      result.setup_errors.push_back(say("the kernel lacks or refused the event {}", event));
    }
  }
  for (const std::string_view line : lines_of(capture.atrace_errors)) {
    result.setup_errors.emplace_back(fmt::format("atrace: {}", line));
  }
  for (const RequestedSource& source : capture.requested_sources) {
    if (std::ranges::count(kTalkativeSources, source.name) == 0 || capture.source_bytes.contains(source.name))
      continue;
    result.setup_errors.push_back(say("the data source {} wrote nothing", source.name));
  }
}

void add_from_trace(const Run& trace, const config::Node& root, Probe& result) {
  add_setup_errors(trace.capture, result);
  for (const Problem& problem : analyze(trace, {.threads = core_count()}).health.problems) {
    if (problem.makes_partial) result.losses.push_back(problem);
  }
  double written = 0;
  for (const CentralBuffer& buffer : trace.capture.buffers)
    written += static_cast<double>(buffer.written_bytes);
  // A discarding buffer stops counting once it is full.
  const bool filled = std::ranges::count(trace.capture.losses, Loss::Kind::kBufferFull, &Loss::kind) > 0;
  result.mib_per_s = Measured::missing(filled ? "buffer-full" : "no-statistics");
  if (!filled && !trace.capture.buffers.empty())
    result.mib_per_s = written / (1 << 20) / to_seconds(result.duration);
  if (!config::measure_rates(trace).empty()) result.estimate = config::estimate_from_trace(root, trace);
}

}  // namespace

Probe probe(const Target& target, const TraceOptions& options, const Sink& sink) {
  Probe result{.simulated = target.facts.simulated,
               .duration = options.length.duration.value_or(kUsualProbe)};
  if (result.duration < kShortestProbe || result.duration > kLongestProbe) {
    throw Error(Error::Kind::kUsage, say("a probe's duration is out of range"), say("Give from 1s to 60s."));
  }
  const ReadyConfig config = config_for_probe(options.config, target.app, target.android, result.duration);
  warn_before_start(target, config, options.warn);
  adb::Workspace workspace(target.phone, target.facts.sdk);
  warn_of_leftovers(workspace, options.warn);
  adb::TraceSession session(workspace, config.text);
  options.started(result.duration);

  const Nanos start = steady_now();
  const auto follow_until = [&](Nanos elapsed) {
    while (!session.ended() && steady_now() - start < elapsed) {
      if (options.stop->cancelled()) throw LinkError(kCancelled, say("the probe was interrupted"));
      session.follow(20 * kMillisecond);
    }
  };
  // Setting up and writing the file cost much, but only once, so they are left out.
  follow_until(result.duration / 5);
  const CpuReading before = read_daemon_cpu(workspace.shell());
  follow_until(result.duration * 9 / 10);
  add_cpu(before, read_daemon_cpu(workspace.shell()), result);
  follow_until(result.duration + kLongestProbe);
  session.stop();

  std::string bytes;
  take_only_trace(workspace, session, options, [&](std::string_view piece) {
    bytes += piece;
    sink(piece);
  });
  add_from_trace(read_any_trace(open_memory(bytes), catalog::spelled(say("the probe's trace")), core_count()),
                 config.document.root, result);
  return result;
}

}  // namespace frameowl::tracing
