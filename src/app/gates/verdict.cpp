#include "app/gates/verdict.h"

#include <algorithm>
#include <filesystem>
#include <set>

#include "app/gates/budget_file.h"
#include "app/gates/load_runs.h"
#include "app/gates/query_values.h"
#include "gate/compare/runs_of.h"

namespace frameowl::compare {
namespace {

// A scene without a frame rate, such as a still menu, is left to the whole run's limit.
void add_target(double target_fps, const std::vector<Trial>& runs, Budget& budget) {
  std::set<std::string> scenes = {""};
  for (const Trial& run : runs) {
    if (run.is_part && run.value_of("fps").value) scenes.insert(run.scene);
  }
  for (const Trial& run : runs) {
    if (run.is_part && !run.value_of("fps").value) scenes.erase(run.scene);
  }
  for (const std::string& scene : scenes)
    budget.limits.push_back({.name = "fps",
                             .kind = Limit::Kind::kMin,
                             .amount = RunVerdict::kShareOfTarget * target_fps,
                             .scene = literal_pattern(scene)});
}

}  // namespace

RunVerdict verdict_on(const Run& run, const Analysis& analysis, const std::string& name, Budget budget,
                      const Message& budget_name) {
  const std::optional<double> target_fps = analysis.target_fps;
  std::erase_if(budget.limits, [](const Limit& limit) { return limit.needs_baseline(); });
  if (budget.limits.empty() && !target_fps) return {};
  std::vector<Trial> runs = runs_of(run, analysis, std::filesystem::path(name).filename().string(), true);
  const bool is_whole = analysis.window.start <= run.span.start && analysis.window.end >= run.span.end;
  if (is_whole) add_query_values(run, analysis, budget.queries, runs);
  resolve_names(budget, budget_name, all_of(runs));
  // A range is not asked for the scenes outside it.
  std::erase_if(budget.limits, [&](const Limit& limit) {
    const auto is_its_scene = [&](const Trial& part) { return matches(limit.scene, part.scene); };
    return !is_whole && !limit.scene.empty() && std::ranges::none_of(runs, is_its_scene);
  });
  if (target_fps) add_target(*target_fps, runs, budget);
  if (budget.limits.empty()) return {};
  return {target_fps, check_budget(budget, all_of(runs), {})};
}

}  // namespace frameowl::compare
