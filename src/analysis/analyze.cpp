#include "analysis/analyze.h"

#include <algorithm>

#include "analysis/app_identity.h"
#include "analysis/app_list.h"
#include "analysis/apple/apple_apps.h"
#include "analysis/causes/incidents.h"
#include "analysis/findings/findings.h"
#include "analysis/findings/pacing.h"
#include "analysis/frames/frame_summary.h"
#include "analysis/frames/target.h"
#include "analysis/health_check.h"
#include "analysis/other_tools/other_values.h"
#include "analysis/phone_tools/apps_without_threads.h"
#include "analysis/range_edges.h"
#include "analysis/recording/analyze_recording.h"
#include "base/error.h"
#include "base/parallel.h"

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

void add_notes(const TraceView& view, App& app) {
  if (app.debuggable.value_or(false)) {
    app.notes.push_back(
        say("This build is debuggable, which makes its code much slower. Measure a release or profileable "
            "build."));
  }
  if (std::ranges::any_of(
          app.culprits,
          [](const CulpritTotal& one) { return one.culprit.phase == UiPhase::kRecomposition; }) &&
      !view.names.has(SliceRole::kComposable)) {
    app.notes.push_back(say(
        "To see every composable that takes time, add androidx.compose.runtime:runtime-tracing to the app, "
        "and record the track_event data source."));
  }
  if (std::ranges::any_of(app.frames, [](const Frame& frame) { return frame.latch.has_value(); })) {
    app.notes.push_back(
        say("Without FrameTimeline a frame counts as late when SurfaceFlinger had no new buffer for a "
            "vsync at which one was due. Dropped frames are not known."));
    return;
  }
  if (std::ranges::count(app.frames, FrameSource::kSwap, &Frame::source) > 0) {
    app.notes.push_back(
        view.trace.sched_span.empty()
            ? say("Frames are taken from buffer swaps. When they reached the screen is not known, and "
                  "without "
                  "scheduling data a pause looks like a freeze.")
            : say("Frames are taken from buffer swaps. When they reached the screen is not known."));
  }
  if (std::ranges::count(app.frames, FrameSource::kEngine, &Frame::source) > 0) {
    app.notes.push_back(
        say("A frame counts as late when building or rasterizing it takes longer than the pace "
            "allows. When it reached the screen is not known."));
  }
  if (std::ranges::count(app.frames, FrameSource::kChoreographer, &Frame::source) > 0) {
    app.notes.push_back(say(
        "Without FrameTimeline a frame counts as late when it takes longer than one vsync period. The GPU's "
        "time and dropped frames are not known."));
  }
}

void add_traced_apps(const Run& run, const AnalysisOptions& options, Analysis& analysis) {
  const Interval window = analysis.window;
  const TraceView view(run, options.threads, analysis.target_fps);
  add_missing_sources(view, analysis.health);
  analysis.apps = find_apps(view, window, options.threads);
  std::vector<App>& apps = analysis.apps;
  if (options.incidents_only) {
    std::erase_if(apps, [&](const App& app) { return !is_named(app, options.app); });
  } else if (!options.app.empty()) {
    select_apps(apps, options.app);
  }
  explain_incidents(view, apps, window, options.threads);
  if (options.incidents_only) return;
  for (App& app : apps) limit_incidents_to(window, run.span, app);
  if (options.app.empty()) std::erase_if(apps, [&](const App& app) { return !is_worth_listing(run, app); });
  parallel_for(apps.size(), options.threads, [&](std::size_t index) {
    apps[index].summary = summarize_frames(view, apps[index], window);
    add_notes(view, apps[index]);
  });
  for (const App& app : apps) {
    for (const CulpritTotal& total : app.culprits)
      std::erase(analysis.health.unchecked_causes, total.culprit.cause);
  }
  order_apps(run, apps);
  add_findings(view, analysis, !options.app.empty(), options.threads);
}

}  // namespace

Analysis analyze(const Run& run, const AnalysisOptions& options) {
  const Interval window = window_of(run, options);
  Analysis analysis = {window, check_health(run, window)};
  analysis.target_fps = target_of(run, options.target_fps);
  if (!run.lacks_threads()) {
    run.capture.is_apple ? add_apple_apps(run, options, analysis) : add_traced_apps(run, options, analysis);
    if (options.incidents_only) return analysis;
    add_counters(run, analysis);
    add_tools_values(run, analysis);
    return analysis;
  }
  if (run.capture.live) {
    add_followed_app(run, options, analysis);
  } else {
    analysis.apps = apps_without_threads(run, window, options.to.has_value(), analysis.target_fps);
  }
  if (!options.app.empty()) select_apps(analysis.apps, options.app);
  for (App& app : analysis.apps) limit_incidents_to(window, run.span, app);
  if (!run.capture.live) add_health_without_threads(run, analysis);
  add_tools_values(run, analysis);
  for (const App& app : analysis.apps) {
    if (std::optional<Finding> finding = findings::uneven_pace(app); finding && !run.capture.live)
      analysis.findings.push_back(std::move(*finding));
  }
  return analysis;
}

}  // namespace frameowl
