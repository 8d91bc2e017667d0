#include "analysis/phone_tools/apps_without_threads.h"

#include <algorithm>

#include "analysis/app_identity.h"
#include "analysis/findings/pacing.h"
#include "analysis/frames/engines_of.h"
#include "analysis/frames/presented_frames.h"
#include "analysis/phone_tools/parts.h"
#include "analysis/range_edges.h"
#include "analysis/steps.h"
#include "catalog/formats.h"

namespace frameowl {
namespace phone_tools {
namespace {

std::vector<Rows> rows_by_process(const Run& run) {
  std::vector<Rows> all(run.processes.size(), Rows{run});
  for (const Surface& surface : run.surfaces) all[surface.process].surfaces.push_back(&surface);
  for (const Delay& delay : run.delays) all[delay.process].delays.push_back(&delay);
  for (const Tally& tally : run.tallies) all[tally.process].tallies.push_back(&tally);
  return all;
}

void add_presents(const Rows& source, Interval window, App& app) {
  if (source.surfaces.empty() || source.surfaces.front()->presents.empty()) return;
  const Surface& surface = *source.surfaces.front();
  app.frames = list_presents(source.run, surface, window, source.target_fps);
  app.summary = summarize_presents(source.run, surface, window, source.target_fps);
  app.engine = engine_of_presents(source.run, surface);
  app.summary.refresh_hz =
      surface.period ? 1 / to_seconds(*surface.period) : Measured::missing("not-in-file");
  if (surface.is_display)
    app.notes.push_back(say("These are the frames of the whole display, whichever app drew them."));
  app.notes.push_back(say(
      "Only the times at which frames were shown are known, so a screen that stood still counts as one long "
      "frame."));
}

void add_delays(const Rows& source, Interval window, bool has_end, App& app) {
  const Run& run = source.run;
  const bool has_hitches = run.observed.contains(Source::kHitches);
  const bool has_hangs = run.observed.contains(Source::kHangs);
  // A display that stands for itself has no hitches of its own: they are listed by process.
  const bool is_display = app.pid == 0 && !source.surfaces.empty() && run.processes.size() > 1;
  if (is_display || (!has_hitches && !has_hangs)) return;
  const Interval observed = has_end ? window : window.clipped_to(run.span);
  const bool is_exact = has_end || !run.capture.open_ended;
  if (has_hitches) add_hitches(source, observed, is_exact, app);
  if (has_hangs) add_hangs(source, observed, is_exact, app);
  app.more_values.push_back({"observed_s", to_seconds(observed.length())});
}

App app_of(const Rows& source, ProcessId process, Interval window, bool has_end) {
  const Run& run = source.run;
  App app = {.name = std::string(run.process_name(process)),
             .pid = run.processes[process].pid,
             .summary = unmeasured_frames("no-frame-times")};
  app.typical_frame_ms = Measured::missing("no-frame-work");
  add_rendered_frames(source, window, app);
  add_presents(source, window, app);
  if (window.start <= run.span.start && window.end > run.span.end) {
    add_totals(source, app);
  } else if (source.tally("total_frames") != nullptr) {
    app.notes.push_back(say("The totals of gfxinfo have no times, so --from and --to leave them out."));
  }
  add_delays(source, window, has_end, app);
  add_benchmark(source, app);
  app.culprits = rank_culprits(app.incidents);
  return app;
}

// Among many processes in a dump, the user's own is most likely the one that drew most.
void order_by_frames(std::vector<App>& apps) {
  for (App& app : apps) app.system = is_system_name(app.name);
  std::ranges::stable_sort(apps, {}, [](const App& app) {
    const Measured total = value_of(app, "total_frames");
    return std::tuple(app.system, app.frames.empty(),
                      total ? -*total : -static_cast<double>(app.frames.size()));
  });
}

// The stage of a frame, and nothing finer.
std::vector<Cause> visible_causes(const Run& run) {
  using enum Cause;
  if (run.observed.contains(Source::kHitches)) return {kUiWork, kRenderWork, kGpu};
  std::vector<Cause> causes;
  for (const Surface& surface : run.surfaces) {
    if (surface.rendered.empty()) continue;
    causes.insert(causes.end(), {kUiWork, kRenderWork, kTextureUpload, kBufferWait});
    // Before Android 12, a row of framestats has no time of the GPU.
    if (surface.rendered.front().deadline) causes.push_back(kGpu);
  }
  return causes;
}

}  // namespace

const Tally* Rows::tally(std::string_view name) const {
  const auto found =
      std::ranges::find_if(tallies, [&](const Tally* one) { return !one->iteration && one->name == name; });
  return found == tallies.end() ? nullptr : *found;
}

Distribution for_percentiles(std::vector<double> values) {
  return values.size() < Pacing::kEnoughFrameTimes ? Distribution() : Distribution(std::move(values));
}

void add_percentiles(std::string_view prefix, std::string_view suffix, std::vector<double> samples,
                     std::vector<NamedValue>& to) {
  const Distribution values = for_percentiles(std::move(samples));
  for (const int percent : {50, 90, 95, 99})
    to.push_back({fmt::format("{}p{}{}", prefix, percent, suffix), values.percentile(percent)});
}

Measured value_of(const App& app, std::string_view name) {
  const auto found = std::ranges::find(app.more_values, name, &NamedValue::name);
  return found == app.more_values.end() ? Measured::missing("not-in-file") : found->value;
}

}  // namespace phone_tools

std::vector<App> apps_without_threads(const Run& run, Interval window, bool has_end,
                                      std::optional<double> target_fps) {
  using namespace phone_tools;
  std::vector<App> apps;
  bool has_counts = false;
  for (Rows& rows : rows_by_process(run)) {
    rows.target_fps = target_fps;
    has_counts |= rows.tally("total_frames") != nullptr ||
                  (!rows.surfaces.empty() && !rows.surfaces[0]->rendered.empty());
    apps.push_back(app_of(rows, apps.size(), window, has_end));
  }
  shorten_benchmark_names(apps);
  if (has_counts) order_by_frames(apps);
  return apps;
}

ProcessId process_of_benchmark(const Run& run, const App& benchmark) {
  ProcessId shortened = kNone;
  for (ProcessId process = 0; process < run.processes.size(); ++process) {
    if (run.process_name(process) == benchmark.name) return process;
    if (run.process_name(process).ends_with("." + benchmark.name)) shortened = process;
  }
  return shortened;
}

namespace {

// Says which causes the rows could show, and whether they speak for their totals.
void add_health_of_rows(const Run& run, Analysis& analysis) {
  Health& health = analysis.health;
  health.unchecked_causes = causes_besides(phone_tools::visible_causes(run));
  health.problems.push_back(
      {"missing-source", catalog::words_of_format(run.capture.format, "to_see_causes")});
  for (App& app : analysis.apps) {
    const Message doubt = phone_tools::doubt_of_rows(app);
    if (doubt.empty()) continue;
    // A gate judges the first app.
    if (&app != analysis.apps.data()) {
      app.notes.push_back(doubt);
      continue;
    }
    constexpr std::string_view kReason = "few-rows";
    health.coverage[Source::kFrames].doubtful.push_back({analysis.window, kReason});
    health.problems.insert(health.problems.begin(), {std::string(kReason), doubt, true, {Source::kFrames}});
    health.complete = false;
  }
}

class ListedRows final : public AnalysisSteps {
 public:
  using AnalysisSteps::AnalysisSteps;

  void list_apps() override {
    analysis_.apps =
        apps_without_threads(run_, analysis_.window, options_.to.has_value(), analysis_.target_fps);
  }

  // A row has its stages, so its incident came with it.
  void explain() override {
    add_health_of_rows(run_, analysis_);
    note_frame_cut_by(analysis_.window, run_, analysis_.health);
  }

  void conclude() override {
    for (const App& app : analysis_.apps) {
      if (std::optional<Finding> finding = findings::uneven_pace(app))
        analysis_.findings.push_back(std::move(*finding));
    }
  }
};

}  // namespace

std::unique_ptr<AnalysisSteps> listed_rows(const Run& run, const AnalysisOptions& options,
                                           Analysis& analysis) {
  return std::make_unique<ListedRows>(run, options, analysis);
}

}  // namespace frameowl
