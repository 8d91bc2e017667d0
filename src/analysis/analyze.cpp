#include "analysis/analyze.h"

#include <algorithm>

#include "analysis/app_list.h"
#include "analysis/frames/target.h"
#include "analysis/health_check.h"
#include "analysis/other_tools/other_values.h"
#include "analysis/range_edges.h"
#include "analysis/steps.h"
#include "base/error.h"

namespace frameowl {
namespace {

// A time past the trace's length that lies within it on the trace's own clock was pasted from there.
Nanos on_trace_clock(Nanos time, Interval span) {
  const bool is_absolute = time > span.length() && time >= span.start && time <= span.end;
  return is_absolute ? time : span.start + time;
}

Interval window_of(const Run& run, const AnalysisOptions& options) {
  if (!run.has_times() && (options.from || options.to)) {
    throw Error(Error::Kind::kUsage, say("the file has no times for --from and --to to choose by"),
                say("Leave them out."));
  }
  // A frame that starts with the trace's last event is inside it.
  Interval whole = {run.span.start, run.span.end + 1};
  // An export of hitches or hangs ends with its last row, so --to may say how long the run was.
  if (run.capture.open_ended) whole.end = std::max(whole.end, options.to.value_or(0));
  const Interval asked = {on_trace_clock(options.from.value_or(0), run.span),
                          options.to ? on_trace_clock(*options.to, run.span) : whole.end};
  if (asked.clipped_to(whole).empty()) {
    throw Error(Error::Kind::kUsage, say("--from and --to leave nothing of the trace"),
                say("Give seconds from its start, with --from before --to. It is {:.3f} s long.",
                    to_seconds(run.span.length())));
  }
  return asked.clipped_to(whole);
}

std::unique_ptr<AnalysisSteps> steps_for(const Run& run, const AnalysisOptions& options, Analysis& analysis) {
  if (run.lacks_threads()) return (run.capture.live ? live_series : listed_rows)(run, options, analysis);
  return (run.capture.is_apple ? apple_threads : android_threads)(run, options, analysis);
}

void choose_apps(const AnalysisOptions& options, std::vector<App>& apps) {
  if (options.incidents_only) {
    std::erase_if(apps, [&](const App& app) { return !is_named(app, options.app); });
  } else if (!options.app.empty()) {
    select_apps(apps, options.app);
  }
}

}  // namespace

Analysis analyze(const Run& run, const AnalysisOptions& options) {
  const Interval window = window_of(run, options);
  Analysis analysis = {window, check_health(run, window)};
  analysis.target_fps = target_of(run, options.target_fps);
  const std::unique_ptr<AnalysisSteps> steps = steps_for(run, options, analysis);
  steps->list_apps();
  choose_apps(options, analysis.apps);
  steps->explain();
  if (options.incidents_only) return analysis;
  for (App& app : analysis.apps) {
    limit_incidents_to(window, run.span, app);
    for (const CulpritTotal& total : app.culprits)
      std::erase(analysis.health.unchecked_causes, total.culprit.cause);
  }
  steps->conclude();
  add_counters(run, analysis);
  add_tools_values(run, analysis);
  return analysis;
}

}  // namespace frameowl
