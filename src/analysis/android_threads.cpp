#include <algorithm>

#include "analysis/app_identity.h"
#include "analysis/app_list.h"
#include "analysis/causes/incidents.h"
#include "analysis/findings/findings.h"
#include "analysis/frames/frame_summary.h"
#include "analysis/frames/game_freezes.h"
#include "analysis/health_check.h"
#include "analysis/range_edges.h"
#include "analysis/steps.h"
#include "base/parallel.h"
#include "catalog/engines.h"

namespace frameowl {
namespace {

// Only a debug build starts from Dart's kernel files, and compiles them as it runs.
bool is_flutter_debug_build(const Run& run, const App& app) {
  if (app.engine != catalog::engine_named("flutter")) return false;
  const auto said = run.capture.conditions.find("debuggable");
  if (said != run.capture.conditions.end()) return said->second == "yes";
  const auto starts_from_kernel = [&](const Slice& slice) {
    return run.strings[slice.name] == "DartIsolate::PrepareForRunningFromKernel";
  };
  return std::ranges::any_of(run.processes[app.processes.front()].threads, [&](ThreadId id) {
    return std::ranges::any_of(run.threads[id].slices, starts_from_kernel);
  });
}

void add_notes(const TraceView& view, App& app) {
  if (is_flutter_debug_build(view.trace, app)) {
    app.notes.push_back(say(
        "This is a debug build, whose Dart code is many times slower. Measure with flutter run --profile."));
  } else if (app.debuggable.value_or(false)) {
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

class AndroidThreads final : public AnalysisSteps {
 public:
  using AnalysisSteps::AnalysisSteps;

  void list_apps() override {
    analysis_.apps = find_apps(view_, analysis_.window, options_.threads);
    for (App& app : analysis_.apps) lead_ins_[app.processes.front()] = keep_frames_in(analysis_.window, app);
  }

  void explain() override {
    add_missing_sources(view_, analysis_.health);
    explain_incidents(view_, analysis_.apps, analysis_.window, options_.threads);
  }

  void conclude() override {
    std::vector<App>& apps = analysis_.apps;
    if (options_.app.empty())
      std::erase_if(apps, [&](const App& app) { return !is_worth_listing(run_, app); });
    parallel_for(apps.size(), options_.threads, [&](std::size_t index) {
      apps[index].summary = summarize_frames(view_, apps[index], analysis_.window,
                                             std::move(lead_ins_[apps[index].processes.front()]));
      add_notes(view_, apps[index]);
    });
    check_game_freezes(view_, !options_.app.empty(), analysis_);
    order_apps(run_, apps);
    add_findings(view_, analysis_, !options_.app.empty(), options_.threads);
  }

 private:
  const TraceView view_{run_, options_.threads, analysis_.target_fps};
  // By an app's first process.
  std::vector<std::vector<Frame>> lead_ins_{run_.processes.size()};
};

}  // namespace

std::unique_ptr<AnalysisSteps> android_threads(const Run& run, const AnalysisOptions& options,
                                               Analysis& analysis) {
  return std::make_unique<AndroidThreads>(run, options, analysis);
}

}  // namespace frameowl
