#include "analysis/findings/findings.h"

#include <algorithm>

#include "analysis/findings/activity_values.h"
#include "analysis/findings/checks.h"
#include "analysis/findings/counts.h"
#include "analysis/time_use/time_use.h"
#include "base/parallel.h"

namespace frameowl {
namespace {

// Android's own apps matter less to someone who is testing another.
bool is_aside(const Finding& finding, const findings::Scope& scope) {
  const App* app = scope.app_of(finding.process);
  return app != nullptr && app->system && app != scope.apps.front().app;
}

bool is_about(const Finding& finding, const App& app) {
  return std::ranges::count(app.processes, finding.process) > 0;
}

void word_for_apple(Finding& finding) {
  const catalog::Entry& kind = findings::kinds().at(finding.id);
  if (!kind.text("apple_next_check").empty()) finding.next_check = kind.words("apple_next_check");
}

// The trace was recorded for some reason, which is then in something that it does not hold.
void advise_on_an_idle_app(const Analysis& analysis, App& app) {
  const auto is_its = [&](const Finding& finding) { return is_about(finding, app); };
  const TimeUse& use = *app.time_use;
  const bool is_idle = use.cpu_ms && *use.cpu_ms < to_ms(use.scheduling_seen) / 100;
  if (!is_idle || !app.frames.empty() || !app.incidents.empty() || !app.startups.empty() ||
      std::ranges::any_of(analysis.findings, is_its))
    return;
  app.notes.push_back(
      say("The app was nearly idle, and nothing stands out. If it drains the battery even so, it may hold a "
          "wake lock. One shows only if it is taken while recording, so start the trace first, with "
          "atrace_categories: \"power\". `adb shell dumpsys power` lists those held now."));
}

}  // namespace

std::vector<findings::Check::Look>& findings::Check::all() {
  static std::vector<Look> looks;
  return looks;
}

std::vector<Finding> find_all(const findings::Scope& scope, unsigned threads) {
  const std::vector<findings::Check::Look>& looks = findings::Check::all();
  std::vector<findings::Findings> by_check(looks.size());
  parallel_for(looks.size(), threads, [&](std::size_t check) { looks[check](scope, by_check[check]); });

  std::vector<Finding> all;
  for (const bool asides : {false, true}) {
    for (const catalog::Entry& kind : findings::kinds().all()) {
      if (!findings::applies_to(scope.trace, kind)) continue;
      for (const findings::Findings& found : by_check) {
        std::ranges::copy_if(found, std::back_inserter(all), [&](const Finding& finding) {
          return finding.id == kind.id && is_aside(finding, scope) == asides;
        });
      }
    }
  }
  if (scope.trace.capture.is_apple) std::ranges::for_each(all, word_for_apple);
  return all;
}

void add_findings(const TraceView& view, Analysis& analysis, bool only_its_apps, unsigned threads) {
  std::vector<App>& apps = analysis.apps;
  add_time_use(view, apps, analysis.window, threads);
  const findings::Scope scope(view, apps, analysis.window, threads);
  analysis.findings = find_all(scope, threads);
  if (only_its_apps) drop_findings_of_others(apps, analysis.findings);
  const findings::Inputs of_run = findings::sources_of(view);
  parallel_for(apps.size(), threads, [&](std::size_t index) {
    std::ranges::move(findings::activity_values(scope, scope.apps[index]),
                      std::back_inserter(apps[index].more_values));
    apps[index].finding_counts = findings::count_findings(view.trace, analysis, apps[index],
                                                          findings::with_those_of(scope.apps[index], of_run));
  });
  if (!apps.empty() && !view.trace.capture.is_apple) advise_on_an_idle_app(analysis, apps.front());
}

void drop_findings_of_others(const std::vector<App>& apps, std::vector<Finding>& findings) {
  std::erase_if(findings, [&](const Finding& finding) {
    return finding.process != kNone &&
           std::ranges::none_of(apps, [&](const App& app) { return is_about(finding, app); });
  });
}

}  // namespace frameowl
