#include "app/gates/gates.h"

#include "app/gates/budget_file.h"
#include "app/gates/names.h"
#include "base/error.h"

namespace frameowl::compare {
namespace {

Trials chosen(const std::vector<Trial>& runs, const std::string& scene) {
  return scene.empty() ? all_of(runs) : of_scene(runs, scene);
}

bool selects_the_same(const CompareOptions::Side& one, const CompareOptions::Side& other) {
  return one.scene == other.scene && one.selection.app == other.selection.app &&
         one.selection.from == other.selection.from && one.selection.to == other.selection.to &&
         share_a_file(one.selection.files, other.selection.files);
}

}  // namespace

Comparison compare_loaded(const std::vector<Trial>& before, const std::vector<Trial>& after,
                          const CompareOptions& options) {
  const Trials first = chosen(before, options.before.scene);
  const Trials second = chosen(after, options.after.scene);
  const bool apps_were_chosen = !options.before.selection.app.empty() || !options.after.selection.app.empty();
  Comparison comparison =
      compare_runs(first, second, parse_primaries(options.primaries, NumberNames(together(first, second))),
                   apps_were_chosen);
  if (selects_the_same(options.before, options.after))
    comparison.warnings.push_back({"same-file", say("A file is on both sides.")});
  if (comparison.before.files.size() < options.before.selection.files.size() && options.before.scene.empty())
    comparison.warnings.push_back({"repeated-file", say("A file that is named twice before counts once.")});
  if (comparison.after.files.size() < options.after.selection.files.size() && options.after.scene.empty())
    comparison.warnings.push_back({"repeated-file", say("A file that is named twice after counts once.")});
  return comparison;
}

Comparison compare_files(CompareOptions options, unsigned threads) {
  for (CompareOptions::Side* side : {&options.before, &options.after})
    side->selection.with_scenes |= !side->scene.empty();
  options.before.selection.are_before = true;
  const std::vector<Trial> before = load_runs(options.before.selection, threads);
  return compare_loaded(before, load_runs(options.after.selection, threads), options);
}

CheckResult check_files(const std::string& budget_file, Selection selection,
                        const std::vector<std::string>& baseline, unsigned threads) {
  Budget budget = read_budget(budget_file);
  if (!budget.queries.empty() && (selection.from || selection.to)) {
    throw Error(Error::Kind::kUsage, say("--from and --to do not narrow a budget's queries"),
                say("Leave them out, and compare ts with trace_start() in the SQL."));
  }
  selection.queries = budget.queries;
  if (!selection.target_fps) selection.target_fps = budget.target_fps;
  const bool needs_baseline = std::ranges::any_of(budget.limits, &Limit::needs_baseline);
  selection.with_scenes =
      std::ranges::any_of(budget.limits, [](const Limit& limit) { return !limit.scene.empty(); });
  const std::vector<Trial> runs = load_runs(selection, threads);
  selection.files = needs_baseline ? baseline : std::vector<std::string>();
  selection.are_before = true;
  const std::vector<Trial> base = load_runs(selection, threads);
  resolve_names(budget, budget_file, together(all_of(runs), all_of(base)));
  CheckResult result = check_budget(budget, all_of(runs), all_of(base));
  if (!needs_baseline && !baseline.empty())
    result.notes.emplace_back(
        say("The baseline was not used: the budget has no max_increase or max_decrease."));
  return result;
}

Budget propose_for_files(Selection selection, unsigned threads) {
  selection.with_scenes = true;
  const std::vector<Trial> runs = load_runs(selection, threads);
  // These are of the kind that exits with "cannot conclude".
  for (const Trial& run : runs) {
    const auto freeze = std::ranges::find(run.notes, kPossibleFreeze, &Problem::kind);
    if (run.problems.empty() && (run.is_part || freeze == run.notes.end())) continue;
    const Problem& problem = run.problems.empty() ? *freeze : run.problems.front();
    throw Error(Error::Kind::kDevice, say("{} is not a good run. {}", run.file, problem.message),
                say("Leave it out, or record it again."));
  }
  Budget budget = propose_budget(all_of(runs));
  budget.target_fps = selection.target_fps;
  if (budget.limits.empty()) {
    throw Error(Error::Kind::kDevice,
                say("no number that is worth a limit was measured in all of these runs"),
                say("Give runs of one kind. frameowl check --list FILE shows what a file has."));
  }
  return budget;
}

}  // namespace frameowl::compare
