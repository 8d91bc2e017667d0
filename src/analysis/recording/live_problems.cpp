#include "analysis/recording/live_problems.h"

#include <algorithm>

#include "analysis/problems.h"
#include "analysis/recording/series_summary.h"
#include "catalog/reasons.h"
#include "catalog/recalled.h"
#include "model/live/recorded_run.h"

namespace frameowl {
namespace {

bool never_ran(const Run& run, Interval window) {
  using metrics::reason::kNotRunning;
  const auto of_app = std::ranges::find_if(run.series, [&](const Series& series) {
    return std::ranges::count(series.reason_names, kNotRunning) > 0;
  });
  if (of_app == run.series.end()) return false;
  const SeriesSummary summary = summarize_series(run, *of_app, window);
  return summary.measured == 0 && !summary.missing.empty() && summary.missing.front().reason == kNotRunning;
}

// As RunWatch finds it while the run is recorded.
bool got_no_frames(const Run& run) {
  if (!run.surfaces[0].presents.empty()) return false;
  bool lacked_source = false;
  for (const Series& series : run.series) {
    if (!series.key.metric.starts_with("android.frame.") || !is_lagged(series.key.metric)) continue;
    if (std::ranges::count(series.reasons, 0) > 0) return false;
    lacked_source |= std::ranges::any_of(series.reason_names, [](std::string_view why) {
      return why == metrics::reason::kUnsupported || why == metrics::reason::kUndecoded ||
             why == metrics::reason::kNoLayer;
    });
  }
  return lacked_source;
}

// A test command may stop the app as its last step, but a set time is owed in full.
const Mark* early_exit(const Run& run, Interval window) {
  const Mark* last = nullptr;
  for (const Mark& mark : run.marks) {
    if (mark.kind == "exit" || mark.kind == "restart") last = &mark;
  }
  const bool is_owed = run.capture.live->planned_duration > 0;
  return is_owed && last != nullptr && last->kind == "exit" && last->time < std::min(window.end, run.span.end)
             ? last
             : nullptr;
}

void note_background(const Run& run, Interval window, Health& health) {
  if (const std::vector<Interval> behind = background_times(run, window); !behind.empty())
    return health.problems.push_back(note("background", how_often(behind, 0)));
  // An app that is behind from the start has no mark for it.
  const Series* const fps = find_series(run, {"frame.fps"});
  if (fps == nullptr) return;
  for (const auto& [reason, ticks] : summarize_series(run, *fps, window).missing) {
    if (reason == metrics::reason::kNotForeground)
      health.problems.push_back(note("background", say_count(ticks, "in {} second", "in {} seconds")));
  }
}

}  // namespace

std::vector<Interval> background_times(const Run& run, Interval window) {
  std::vector<Interval> found;
  for (const Mark& mark : run.marks) {
    const bool is_open = !found.empty() && found.back().end == kMaxTime;
    if (mark.kind == "background" && !is_open) found.push_back({mark.time, kMaxTime});
    if (mark.kind == "foreground" && is_open) found.back().end = std::max(mark.time, found.back().start + 1);
  }
  std::erase_if(found, [&](Interval one) { return !one.overlaps(window); });
  for (Interval& one : found) one = one.clipped_to(window);
  return found;
}

void add_live_problems(const Run& run, Interval window, Health& health) {
  // What is noticed while the recorder stops comes after the last tick.
  const Interval with_tail = {window.start, window.end > run.span.end ? kMaxTime : window.end};
  for (const Mark& mark : run.marks) {
    if (!mark.fails_run()) continue;
    health.problems.push_back(
        note(mark.kind, to_seconds(mark.time),
             catalog::recalled(without_full_stop(mark.text.empty() ? mark.kind : mark.text))));
    health.problems.back().makes_partial = with_tail.contains(mark.time);
  }
  if (never_ran(run, window)) {
    health.problems.push_back(fault("app-not-running"));
  } else if (got_no_frames(run)) {
    health.problems.push_back(fault("no-app-frames"));
  }
  if (const Mark* const exit = early_exit(run, window))
    health.problems.push_back(fault("app-ended", to_seconds(exit->time)));
  note_background(run, window, health);
  for (const std::string& warning : run.capture.live->subject.warnings)
    health.problems.push_back(note("warning", catalog::recalled(warning)));
}

}  // namespace frameowl
