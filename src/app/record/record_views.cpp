#include "app/record/record_views.h"

#include "app/record/cause_views.h"
#include "app/trace/trace_views.h"
#include "catalog/recalled.h"
#include "json/schema.h"
#include "output/terminal/terminal_text.h"

namespace frameowl::recorder {
namespace {

std::vector<Message> failures_of(const RecordedRun& run) {
  std::vector<Message> failures(run.info.failures.size());
  std::ranges::transform(run.info.failures, failures.begin(), catalog::recalled);
  for (const Mark& mark : run.failing_marks)
    failures.push_back(
        say("{} at {:.1f} s: {}", mark.kind, to_seconds(mark.time), catalog::recalled(mark.text)));
  failures.insert(failures.end(), run.shortfalls.begin(), run.shortfalls.end());
  return failures;
}

Message marked(const std::string& name, const Subject& subject) {
  return subject.simulated ? say("{} (simulated)", name) : name;
}

}  // namespace

std::string start_text(const Subject& subject, const std::string& path, std::optional<Nanos> duration) {
  const Message phone = marked(subject.phone_name.empty() ? subject.phone_id : subject.phone_name, subject);
  TerminalText text(false);
  text.line("", duration ? say("Recording {} on {} to {} for {} s. Ctrl-C stops.", subject.app_id, phone,
                               path, to_seconds(*duration))
                         : say("Recording {} on {} to {}. Ctrl-C stops.", subject.app_id, phone, path));
  for (const std::string& warning : subject.warnings)
    text.line(say("Warning:") + " ", catalog::recalled(warning));
  return text.take();
}

std::string to_text(const RecordedRun& run) {
  TerminalText text(false);
  for (const Message& failure : failures_of(run))
    text.line(say("This run will not pass a gate:") + " ", failure);
  const double seconds = to_seconds(run.info.duration);
  text.line("", run.info.subject.simulated ? say("Saved {:.1f} s of simulated data to {}", seconds, run.path)
                                           : say("Saved {:.1f} s to {}", seconds, run.path));
  const bool needs_quotes = run.path.find_first_of(" \t\n\"'`\\$&|;<>()[]{}*?#~!") != std::string::npos;
  text.line("", say("Read it with `frameowl analyze {}`; add --html report.html for charts.",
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
                {"warnings", Json::array_of(subject.warnings, catalog::recalled)},
                {"failures", Json::array_of(failures_of(run))},
                {"flight", run.flight ? tracing::to_json(*run.flight) : Json()},
                {"causes", run.causes ? to_json(*run.causes) : Json()}};
  };
  return json_document({{"runs", Json::array_of(runs, run_json)}});
}

std::string to_text(const Replay& replay) {
  TerminalText text(false);
  text.line("", say("{}: {} raw events gave {} ticks, {} samples and {} frames.",
                    marked(replay.path, replay.info.subject), replay.events, replay.ticks, replay.samples,
                    replay.frames));
  if (replay.info.state != RecordingInfo::State::kFinished) {
    text.line("", say("It is partial: it was interrupted, or is still running."));
  }
  text.line("", replay.differences == 0 ? say("All are the same as stored.")
                                        : say("Differences from what is stored: {}", replay.differences));
  for (const Replay::Difference& difference : replay.first_differences) {
    text.line("  ", say("{} at {} s", difference.what, to_seconds(difference.time)));
    text.line("    " + left_aligned(say("stored:"), 9), difference.stored);
    text.line("    " + left_aligned(say("derived:"), 9), difference.derived);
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
