#include "base/unit_text.h"
#include "output/analysis/analysis_views.h"
#include "output/analysis/bound_parts.h"
#include "output/analysis/counter_views.h"
#include "output/analysis/time_use_parts.h"

namespace frameowl {
namespace summary_text {
namespace {

constexpr std::size_t kAppsInFull = 2;

Message title_of(const App& app) {
  if (app.pid == 0 && app.processes.empty())
    return app.name.empty() ? say("App not named in the file") : app.name;
  return say("{} (pid {})", app.name.empty() ? say("Unnamed app") : app.name, app.pid);
}

bool deserves_room(const App& app, std::size_t place) {
  // Benchmarks, displays and layers have no pid, and none of them is more the user's than another.
  if (app.pid == 0 && app.processes.empty()) return place < kRowsShown;
  return place == 0 || (place < kAppsInFull && !app.system && !app.incidents.empty());
}

void add_app(TerminalText& out, const Run& run, const App& app, std::vector<Finding>& findings) {
  out.heading(title_of(app));
  out.line("  ", verdict_of(app), app.incidents.empty() ? Style::kPlain : Style::kBad);
  add_pace_and_bound(out, app);
  add_startups(out, run, app);
  add_what_stands_out(out, app, findings);
  add_culprits(out, run, app);
  const bool has_frames = !app.frames.empty() || app.summary.pacing.fps;
  const bool has_delays = value_of(app, "hitch_max_ms") || value_of(app, "hang_max_ms");
  const bool has_totals = !is_trace(run) && !app.more_values.empty() && !value_of(app, "flutter_frames");
  if (has_frames || has_delays || has_totals) out.blank_line();
  if (has_frames) add_statistics(out, app);
  add_phone_tools_values(out, app);
  add_flutter_steps(out, app);
  add_time_use(out, app);
  add_app_counters(out, app);
  add_tools_figures(out, app);
  if ((app.time_use || run.capture.format == "perfdog") && !app.notes.empty()) out.blank_line();
  for (const auto& note : app.notes) out.labelled(say("Note"), note, Style::kFaint);
}

// Returns the rest.
std::span<const App> add_main_apps(TerminalText& out, const Run& run, std::span<const App> apps,
                                   std::vector<Finding>& findings) {
  if (apps.empty()) {
    out.blank_line();
    out.line("",
             say("No frames or stalls of any app were found. Record while the app draws, with any sources "
                 "that the notes name."));
  }
  std::size_t shown = 0;
  while (shown < apps.size() && deserves_room(apps[shown], shown)) add_app(out, run, apps[shown++], findings);
  return apps.subspan(shown);
}

void add_other_apps(TerminalText& out, std::span<const App> apps) {
  if (apps.empty()) return;
  out.heading(say("Other apps (--app NAME shows one in full)"));
  for (const App& app : first_few(apps)) {
    Nanos lost = 0;
    for (const Incident& incident : app.incidents) lost += incident.lost;
    const Message cost = lost > 0 ? say("{} lost", duration_text(lost)) : Message();
    out.line("  - ", say("{}: {}", title_of(app), say_joined({verdict_of(app), cost})));
  }
  add_remainder(out, apps.size());
}

}  // namespace
}  // namespace summary_text

std::string analysis_text(const Run& run, const Analysis& analysis, std::string_view file, bool colour) {
  using namespace summary_text;
  TerminalText out(colour);
  add_source(out, run, analysis, file);
  std::vector<Finding> findings = analysis.findings;
  const std::span<const App> others = add_main_apps(out, run, analysis.apps, findings);
  if (analysis.recording) add_recording(out, *analysis.recording);
  add_gpu_counters(out, analysis);
  add_findings(out, run, findings, others);
  add_other_apps(out, others);
  add_notes(out, run, analysis.health);
  return out.take();
}

}  // namespace frameowl
