#include "analysis/recording/recording_health.h"

#include <fmt/core.h>

#include <algorithm>

#include "analysis/recording/series_summary.h"
#include "analysis/recording/stillness.h"
#include "base/words.h"
#include "catalog/reasons.h"

namespace frameowl::recorded {
namespace {

using Problems = std::vector<Problem>;

// Its first word may be a package or a command, whose letters stay as they are.
std::string with_full_stop(const std::string& text) { return text.ends_with('.') ? text : text + "."; }

void check_state(const Recording& recording, bool reaches_end, Problems& problems) {
  const RecordingInfo& info = recording.info;
  if (info.state == RecordingInfo::State::kRunning) {
    problems.push_back(
        {"still-running", "It is still being recorded. Analyze it again once it has ended.", reaches_end});
  } else if (info.state == RecordingInfo::State::kInterrupted) {
    problems.push_back(
        {"interrupted",
         fmt::format("The recorder died or had to stop after {:.0f} s; what came before is whole.",
                     to_seconds(info.duration)),
         reaches_end});
  }
  if (recording.ticks.empty())
    problems.push_back({"empty", "It ended before its first second. Record for longer.", true});
}

void check_failures(const Recording& recording, Interval window, Problems& problems) {
  for (const std::string& failure : recording.info.failures)
    problems.push_back({"failed-run", "The run failed: " + with_full_stop(failure), true});
  for (const Mark& mark : recording.marks) {
    if (!mark.fails_run()) continue;
    const std::string what = mark.text.empty() ? mark.kind : mark.text;
    problems.push_back({mark.kind,
                        fmt::format("At {:.1f} s: {}", to_seconds(mark.time), with_full_stop(what)),
                        window.contains(mark.time)});
  }
}

// From each mark of one kind to the next of the other, as far as they lie in the window.
std::vector<Interval> stretches(const Recording& recording, std::string_view from, std::string_view to,
                                Interval window) {
  std::vector<Interval> found;
  for (const Mark& mark : recording.marks) {
    const bool is_open = !found.empty() && found.back().end == kMaxTime;
    if (mark.kind == from && !is_open) found.push_back({mark.time, kMaxTime});
    if (mark.kind == to && is_open) found.back().end = std::max(mark.time, found.back().start + 1);
  }
  std::erase_if(found, [&](Interval one) { return !one.overlaps(window); });
  for (Interval& one : found) one = one.clipped_to(window);
  return found;
}

std::string how_often(const std::vector<Interval>& stretches) {
  Nanos total = 0;
  for (const Interval one : stretches) total += one.length();
  const double first = to_seconds(stretches.front().start);
  if (stretches.size() == 1) return fmt::format("for {} from {:.1f} s", duration_text(total), first);
  return fmt::format("{} times, for {} in all, first at {:.1f} s", stretches.size(), duration_text(total),
                     first);
}

void check_app_ran(const Recording& recording, Interval window, Problems& problems) {
  using metrics::reason::kNotRunning;
  const auto of_app = std::ranges::find_if(recording.series, [&](const Series& series) {
    return std::ranges::count(series.reason_names, kNotRunning) > 0;
  });
  if (of_app == recording.series.end()) return;
  const SeriesSummary summary = summarize_series(recording, *of_app, window);
  if (summary.measured == 0 && !summary.missing.empty() && summary.missing.front().reason == kNotRunning) {
    problems.push_back(
        {"app-not-running", "The app was not running. Start it, or record with --launch.", true});
  }
}

void check_gaps(const Recording& recording, Interval window, Problems& problems) {
  if (const auto gone = stretches(recording, "disconnected", "reconnected", window); !gone.empty()) {
    problems.push_back({"disconnected",
                        fmt::format("The phone was away {}. Check the cable or the Wi-Fi.", how_often(gone)),
                        true});
  }
  const std::vector<Interval> behind = stretches(recording, "background", "foreground", window);
  if (!behind.empty()) {
    problems.push_back({"background", fmt::format("The app was not in front {}; no frames count there.",
                                                  how_often(behind))});
  }
  const Series* const fps = find_series(recording, {"frame.fps"});
  if (fps == nullptr) return;
  for (const auto& [reason, ticks] : summarize_series(recording, *fps, window).missing) {
    // An app that is behind from the start has no mark for it.
    if (reason == metrics::reason::kNotForeground && behind.empty()) {
      problems.push_back({"background", fmt::format("The app was not in front in {}; no frames count there.",
                                                    counted(ticks, "second"))});
    }
    if (reason != metrics::reason::kEventsLost) continue;
    problems.push_back(
        {"frames-lost",
         fmt::format("Frames were lost on their way from the phone in {}. Use a cable, or record "
                     "fewer metrics.",
                     counted(ticks, "second")),
         true});
  }
}

}  // namespace

Health check_health(const Recording& recording, Interval span, Interval window) {
  Health health;
  const bool reaches_end = window.end > span.end;
  // What is noticed while the recorder stops comes after the last tick.
  const Interval with_tail = {window.start, reaches_end ? kMaxTime : window.end};
  check_failures(recording, with_tail, health.problems);
  check_state(recording, reaches_end, health.problems);
  check_app_ran(recording, window, health.problems);
  if (const std::optional<Problem> still = check_stillness(recording, window))
    health.problems.push_back(*still);
  check_gaps(recording, window, health.problems);
  for (const std::string& warning : recording.info.subject.warnings)
    health.problems.push_back({"warning", warning});
  std::ranges::stable_sort(health.problems, std::greater(), &Problem::makes_partial);
  health.complete = health.problems.empty() || !health.problems.front().makes_partial;
  return health;
}

std::vector<Problem> caveats_of(const Recording& recording) {
  const Interval span = {0, recording.info.duration};
  std::vector<Problem> problems = check_health(recording, span, {0, kMaxTime}).problems;
  std::erase_if(problems, [](const Problem& problem) { return !is_caveat(problem); });
  return problems;
}

}  // namespace frameowl::recorded
