#include "app/record/record_views.h"

#include <fmt/core.h>

#include "app/trace/trace_views.h"
#include "json/schema.h"
#include "output/terminal/terminal_text.h"

namespace frameowl::recorder {
namespace {

std::vector<std::string> failures_of(const RecordedRun& run) {
  std::vector<std::string> failures = run.info.failures;
  for (const Mark& mark : run.failing_marks) {
    failures.push_back(fmt::format("{} at {:.1f} s: {}", mark.kind, to_seconds(mark.time), mark.text));
  }
  failures.insert(failures.end(), run.shortfalls.begin(), run.shortfalls.end());
  return failures;
}

}  // namespace

std::string start_text(const Subject& subject, const std::string& path, std::optional<Nanos> duration) {
  TerminalText text(false);
  text.line("", fmt::format("Recording {} on {}{} to {}{}. Ctrl-C stops.", subject.app_id,
                            subject.phone_name.empty() ? subject.phone_id : subject.phone_name,
                            subject.simulated ? " (simulated)" : "", path,
                            duration ? fmt::format(" for {} s", to_seconds(*duration)) : ""));
  for (const std::string& warning : subject.warnings) text.line("Warning: ", warning);
  return text.take();
}

std::string to_text(const RecordedRun& run) {
  TerminalText text(false);
  for (const std::string& failure : failures_of(run)) text.line("This run will not pass a gate: ", failure);
  text.line("", fmt::format("Saved {:.1f} s{} to {}", to_seconds(run.info.duration),
                            run.info.subject.simulated ? " of simulated data" : "", run.path));
  const bool needs_quotes = run.path.find_first_of(" \t\n\"'`\\$&|;<>()[]{}*?#~!") != std::string::npos;
  text.line("", fmt::format("Read it with `frameowl analyze {}`; add --html report.html for charts.",
                            needs_quotes ? "FILE" : run.path));
  return text.take();
}

std::string to_json(std::span<const RecordedRun> runs) {
  const auto run_json = [](const RecordedRun& run) {
    const Subject& subject = run.info.subject;
    return Json{{"file", run.path},
                {"device", subject.phone_id},
                {"platform", subject.platform},
                {"app", subject.app_id},
                {"simulated", subject.simulated},
                {"duration_s", to_seconds(run.info.duration)},
                {"warnings", Json::array_of(subject.warnings)},
                {"failures", Json::array_of(failures_of(run))},
                {"flight", run.flight ? tracing::to_json(*run.flight) : Json()}};
  };
  return json_document({{"runs", Json::array_of(runs, run_json)}});
}

std::string to_text(const Replay& replay) {
  TerminalText text(false);
  text.line("", fmt::format("{}{}: {} raw events gave {} ticks, {} samples and {} frames.", replay.path,
                            replay.info.subject.simulated ? " (simulated)" : "", replay.events, replay.ticks,
                            replay.samples, replay.frames));
  if (replay.info.state != RecordingInfo::State::kFinished) {
    text.line("", "It is partial: it was interrupted, or is still running.");
  }
  text.line("", replay.differences == 0
                    ? "All are the same as stored."
                    : fmt::format("Differences from what is stored: {}", replay.differences));
  for (const Replay::Difference& difference : replay.first_differences) {
    text.line("  ", fmt::format("{} at {} s", difference.what, to_seconds(difference.time)));
    text.line("    stored:  ", difference.stored);
    text.line("    derived: ", difference.derived);
  }
  return text.take();
}

std::string to_json(const Replay& replay) {
  const auto difference_json = [](const Replay::Difference& difference) {
    return Json{{"t", to_seconds(difference.time)},
                {"what", difference.what},
                {"stored", difference.stored},
                {"derived", difference.derived}};
  };
  const Json json{{"file", replay.path},
                  {"simulated", replay.info.subject.simulated},
                  {"finished", replay.info.state == RecordingInfo::State::kFinished},
                  {"same", replay.differences == 0},
                  {"events", replay.events},
                  {"ticks", replay.ticks},
                  {"samples", replay.samples},
                  {"frames", replay.frames},
                  {"differences", replay.differences},
                  {"first_differences", Json::array_of(replay.first_differences, difference_json)}};
  return json_document(json);
}

}  // namespace frameowl::recorder
