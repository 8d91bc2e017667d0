#include <algorithm>

#include "analysis/findings/counts.h"
#include "analysis/findings/kind.h"
#include "analysis/findings/pacing.h"
#include "analysis/frames/engines_of.h"
#include "analysis/frames/presented_frames.h"
#include "analysis/recording/aging.h"
#include "analysis/recording/attachments.h"
#include "analysis/recording/columns.h"
#include "analysis/recording/gpu_findings.h"
#include "analysis/recording/range_summary.h"
#include "analysis/steps.h"
#include "base/parallel.h"
#include "model/live/traced_time.h"

namespace frameowl {
namespace {

// With their spans only.
std::vector<SceneSummary> scenes_in(const Run& run, Interval window) {
  std::vector<SceneSummary> scenes;
  for (const Mark& mark : run.marks) {
    if (mark.kind != Mark::kScene) continue;
    if (!scenes.empty()) scenes.back().summary.span.end = mark.time;
    scenes.push_back({mark.text, {{mark.time, window.end}}});
  }
  for (SceneSummary& scene : scenes) scene.summary.span = scene.summary.span.clipped_to(window);
  std::erase_if(scenes, [](const SceneSummary& scene) { return scene.summary.span.empty(); });
  return scenes;
}

RecordingSummary summarize(const Run& run, Interval window, unsigned threads,
                           std::optional<double> target_fps) {
  RecordingSummary summary = {.scenes = scenes_in(run, window)};
  parallel_for(2 + summary.scenes.size(), threads, [&](std::size_t job) {
    if (job == 0) {
      summary.whole = summarize_range(run, window, threads, target_fps);
    } else if (job == 1) {
      summary.aging = measure_aging(run, window.clipped_to(run.span));
      summary.janks = longest_janks(run, window);
    } else {
      RangeSummary& scene = summary.scenes[job - 2].summary;
      scene = summarize_range(run, scene.span, 1, target_fps);
    }
  });
  const Interval with_tail = {window.start, window.end > run.span.end ? kMaxTime : window.end};
  std::ranges::copy_if(run.marks, std::back_inserter(summary.marks),
                       [&](const Mark& mark) { return with_tail.contains(mark.time); });
  summary.traces = attached_traces(run, with_tail);
  return summary;
}

Measured measured_once(const Run& run, std::string_view name) {
  const auto found = std::ranges::find(run.tallies, name, &Tally::name);
  return found == run.tallies.end() ? Measured() : Measured(found->values[0]);
}

void add_recording_notes(const Run& run, const RecordingSummary& summary, const Health& health, App& app) {
  if (!health.possible_freezes.empty())
    app.notes.push_back(
        say("POSSIBLE FREEZE: these numbers leave out seconds in which the app drew nothing."));
  if (const Measured launch = measured_once(run, "time_to_initial_display_ms"))
    app.notes.push_back(say("The first frame came {:.0f} ms after the launch.", *launch));
  const Measured before = measured_once(run, "pss_before_mib");
  if (const Measured after = measured_once(run, "pss_after_mib")) {
    app.notes.push_back(
        before ? say("PSS was {:.1f} MiB before the run, and {:.1f} MiB after it.", *before, *after)
               : say("PSS was {:.1f} MiB after the run.", *after));
  }
  const bool is_display = run.surfaces[0].is_display;
  if (is_display && app.summary.pacing.fps) {
    app.notes.push_back(
        say("Frames are the display's while the app was in front. A gap between two counts as one long "
            "frame, unless the phone showed that none was due."));
  }
  if (was_trace_refused(run)) {
    app.notes.push_back(say("The phone refused the trace for --causes, so no late frame has a cause."));
  } else if (!summary.janks.empty() && !has_live_causes(run)) {
    app.notes.push_back(say("To see why each frame was late, record with --causes."));
  }
}

class LiveSeries final : public AnalysisSteps {
 public:
  using AnalysisSteps::AnalysisSteps;

  void list_apps() override {
    analysis_.recording = summary_;
    const Surface& surface = run_.surfaces[0];
    App& app = analysis_.apps.emplace_back();
    app.name = run_.process_name(surface.process);
    if (options_.list_frames)
      app.frames = list_presents(run_, surface, analysis_.window, analysis_.target_fps);
    app.engine = engine_of_presents(run_, surface);
  }

  void explain() override {
    for (App& app : analysis_.apps) {
      app.incidents = incidents_of(run_, summary_->traces, analysis_.window, analysis_.target_fps);
      give_engine(app.engine, app.incidents);
      app.culprits = rank_culprits(app.incidents);
      analysis_.health.unchecked_causes = unchecked_causes_of(run_, app);
    }
  }

  void conclude() override {
    App& app = analysis_.apps.front();
    add_numbers(app);
    add_findings_of(app);
    add_recording_notes(run_, *summary_, analysis_.health, app);
    const auto is_unexplained = [](const CulpritTotal& one) { return one.culprit.form == kUnexplainedForm; };
    if (has_another_target(run_, analysis_.target_fps) && std::ranges::any_of(app.culprits, is_unexplained))
      app.notes.push_back(
          say("Causes were looked for only in frames that were late at the pace of the recording. For those "
              "at this target, record with it."));
  }

 private:
  void add_numbers(App& app) const {
    app.summary = summary_->whole.frames;
    if (has_live_causes(run_) && analysis_.health.coverage.at(Source::kScheduling).seen > 0) {
      app.summary.stalls =
          static_cast<double>(std::ranges::count(app.incidents, Incident::Kind::kStall, &Incident::kind));
    }
    app.typical_frame_ms = Measured::missing("no-frame-work");
    app.more_values = more_values(summary_->whole);
    const Aging& aging = summary_->aging;
    app.more_values.insert(app.more_values.end(),
                           {{"battery_drain_percent_per_hour", aging.battery_drain_percent_per_hour},
                            {"energy_mwh", aging.energy_mwh},
                            {"memory_growth_mib_per_minute", aging.memory_growth_mib_per_minute}});
    for (const Tally& once : run_.tallies) app.more_values.push_back({once.name, once.values[0]});
  }

  void add_findings_of(App& app) {
    const Aging& aging = summary_->aging;
    std::vector<Finding>& found = analysis_.findings;
    found = read_the_gpu(run_, analysis_.window, aging.throttling_began_s);
    if (std::optional<Finding> growth =
            find_memory_growth(run_, analysis_.window.clipped_to(run_.span), aging))
      found.insert(found.begin(), std::move(*growth));
    if (std::optional<Finding> uneven = findings::uneven_pace(app)) found.push_back(std::move(*uneven));
    findings::Inputs sources = findings::sources_of_gauges(run_, app);
    if (aging.memory_growth_mib_per_minute) sources.insert("memory");
    app.finding_counts = findings::count_findings(run_, analysis_, app, sources);
    std::erase_if(found, [](const Finding& one) { return findings::kinds().at(one.id).flag("harmless"); });
  }

  const std::shared_ptr<RecordingSummary> summary_ = std::make_shared<RecordingSummary>(
      summarize(run_, analysis_.window, options_.threads, analysis_.target_fps));
};

}  // namespace

std::unique_ptr<AnalysisSteps> live_series(const Run& run, const AnalysisOptions& options,
                                           Analysis& analysis) {
  return std::make_unique<LiveSeries>(run, options, analysis);
}

}  // namespace frameowl
