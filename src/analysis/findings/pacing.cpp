#include "analysis/findings/pacing.h"

#include "analysis/findings/checks.h"
#include "catalog/engines.h"

namespace frameowl::findings {
namespace {

void check_pacing(const Scope& scope, Findings& found) {
  for (const AppActivity& activity : scope.apps) {
    if (std::optional<Finding> finding = uneven_pace(*activity.app)) found.push_back(std::move(*finding));
  }
}
const Check kPacing(check_pacing);

}  // namespace

std::optional<Finding> uneven_pace(const App& app) {
  const Pace& pace = app.summary.pace;
  if (!pace.is_uneven() || !app.summary.pacing.fps) return std::nullopt;
  const Kind kind("uneven-pace");
  const double fps = 1 / to_seconds(pace.kept);
  const double hz = 1 / to_seconds(pace.period);
  const Nanos shorter = pace.kept / pace.period * pace.period;
  Finding finding = {
      .observation = shorter == 0 ? kind.words("faster", fps, hz)
                                  : kind.observed(fps, hz, to_ms(shorter), to_ms(shorter + pace.period)),
      .process = app.processes.empty() ? kNone : app.processes.front(),
      .values = {{"fps", fps}, {"refresh_hz", hz}}};
  if (app.engine != nullptr && app.engine->fixes.contains("uneven-pace"))
    finding.remedy = finding.next_check = app.engine->fixes.at("uneven-pace");
  return kind.make(std::move(finding));
}

}  // namespace frameowl::findings
