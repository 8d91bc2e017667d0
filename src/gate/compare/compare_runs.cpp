#include "gate/compare/compare_runs.h"

#include <fmt/core.h>

#include <set>

#include "analysis/recording/stillness.h"
#include "gate/compare/steps.h"

namespace frameowl::compare {
namespace {

using Scenes = std::vector<std::pair<std::string, Sides>>;
using Metrics = std::vector<const MetricChange*>;

bool has_one_scene(const Trials& runs) {
  return std::ranges::all_of(runs, [&](const Trial* run) { return run->scene == runs.front()->scene; });
}

// In the order in which they first come.
Scenes scenes_of(const Sides& all) {
  if (has_one_scene(all.before) && has_one_scene(all.after)) {
    const std::string& before = all.before.front()->scene;
    const std::string& after = all.after.front()->scene;
    const auto called = [](const std::string& scene) { return scene.empty() ? "the whole run" : scene; };
    return {{before == after ? before : fmt::format("{} against {}", called(after), called(before)), all}};
  }
  Scenes scenes;
  std::map<std::string_view, std::size_t> places;
  for (const auto side : {&Sides::before, &Sides::after}) {
    for (const Trial* run : all.*side) {
      const auto [place, is_new] = places.try_emplace(run->scene, scenes.size());
      if (is_new) scenes.emplace_back(run->scene, Sides());
      (scenes[place->second].second.*side).push_back(run);
    }
  }
  return scenes;
}

Histogram frames_of(const Trials& runs) {
  Histogram all;
  for (const Trial* run : runs) {
    if (all.of.empty()) all.of = run->frames.of;
    if (all.of != run->frames.of) continue;
    for (std::size_t bin = 0; bin < Histogram::kBins; ++bin) all.counts[bin] += run->frames.counts[bin];
  }
  return all;
}

std::size_t count_runs(const Trials& runs) {
  return observations_of(runs, [](const Trial&) { return std::optional(Observation()); }).size();
}

// Over the primaries of all parts. Returns their count.
std::size_t correct(std::vector<std::vector<Estimate>>& parts) {
  std::vector<MetricChange*> primaries;
  std::vector<double> p_values;
  for (std::vector<Estimate>& estimates : parts) {
    for (Estimate& estimate : estimates) {
      if (!estimate.metric.primary || !estimate.metric.p_value) continue;
      primaries.push_back(&estimate.metric);
      p_values.push_back(*estimate.metric.p_value);
    }
  }
  p_values = holm(p_values);
  for (std::size_t index = 0; index < primaries.size(); ++index) primaries[index]->p_value = p_values[index];
  return primaries.size();
}

bool lacks_data(const MetricChange* metric) {
  return metric->reason == "not-measured" || metric->reason == "low-coverage" ||
         metric->reason == kPossibleFreeze;
}

Outcome outcome_of(const Metrics& primaries) {
  const auto count = [&](Outcome outcome) {
    return std::ranges::count(primaries, outcome, &MetricChange::outcome);
  };
  if (count(Outcome::kWorse) > 0) return Outcome::kWorse;
  if (primaries.empty() || std::ranges::any_of(primaries, lacks_data)) return Outcome::kInconclusive;
  if (count(Outcome::kBetter) > 0) return Outcome::kBetter;
  return count(Outcome::kInconclusive) == 0 ? Outcome::kSame : Outcome::kInconclusive;
}

// One primary that proves to have changed decides; "same" takes all of them.
std::optional<std::size_t> more_runs_for(const Metrics& primaries) {
  std::optional<std::size_t> for_a_change;
  std::optional<std::size_t> for_same = 0;
  for (const MetricChange* metric : primaries) {
    if (metric->outcome != Outcome::kInconclusive) continue;
    for_same = for_same && metric->more_runs ? std::max(for_same, metric->more_runs) : std::nullopt;
    if (metric->more_runs && std::abs(*metric->after - *metric->before) > metric->tolerance)
      for_a_change = std::min(for_a_change.value_or(*metric->more_runs), *metric->more_runs);
  }
  return for_a_change ? for_a_change : for_same;
}

Comparison::Side describe(const Trials& runs, Comparison& comparison) {
  Comparison::Side side = {{}, runs.front()->app};
  std::set<std::string_view> seen;
  for (const Trial* run : runs) {
    for (const Problem& note : run->notes)
      comparison.warnings.push_back({note.kind, fmt::format("{}: {}", run->place(), note.message)});
    if (!seen.insert(run->file).second) continue;
    side.files.push_back(run->file);
    comparison.simulated |= run->simulated;
    for (const Problem& problem : run->problems)
      comparison.warnings.push_back(
          {run->failed ? "failed-run" : "partial-data", fmt::format("{}: {}", run->file, problem.message)});
  }
  return side;
}

bool are_of_one_app(const Sides& all) {
  Trials runs = all.before;
  runs.insert(runs.end(), all.after.begin(), all.after.end());
  const Trial& fullest = *std::ranges::max(runs, {}, [](const Trial* run) { return run->app.size(); });
  return std::ranges::all_of(runs, [&](const Trial* run) { return may_be_of_one_app(*run, fullest); });
}

void conclude(const Sides& all, const Metrics& primaries, bool apps_were_chosen, Comparison& comparison) {
  comparison.outcome = outcome_of(primaries);
  // No partial run passes, but numbers that its loss has not touched can still be worse.
  const auto is_partial = [&](const Trial* run) {
    return comparison.outcome == Outcome::kWorse ? run->has_spoilt_numbers() : !run->problems.empty();
  };
  if (std::ranges::any_of(all.after, &Trial::failed) && std::ranges::none_of(all.before, &Trial::failed)) {
    comparison.outcome = Outcome::kWorse;
    comparison.reason = "failed-run";
  } else if (!apps_were_chosen && !are_of_one_app(all)) {
    comparison.outcome = Outcome::kInconclusive;
    comparison.reason = "different-apps";
  } else if (std::ranges::any_of(all.before, is_partial) || std::ranges::any_of(all.after, is_partial)) {
    comparison.outcome = Outcome::kInconclusive;
    comparison.reason = "partial-data";
  } else if (comparison.outcome == Outcome::kInconclusive) {
    if (primaries.empty() || std::ranges::any_of(primaries, lacks_data)) {
      comparison.reason = "not-measured";
    } else {
      comparison.more_runs = more_runs_for(primaries);
    }
  }
  comparison.within_runs_only =
      std::ranges::count(primaries, Change::Basis::kWithinRuns, &MetricChange::basis) > 0;
}

}  // namespace

Comparison compare_runs(const Trials& before, const Trials& after, const std::vector<Primary>& primaries,
                        bool apps_were_chosen) {
  const Sides all = {before, after};
  Comparison comparison;
  comparison.before = describe(before, comparison);
  comparison.after = describe(after, comparison);
  warn_of_conditions(all, comparison.warnings);

  const Scenes scenes = scenes_of(all);
  std::vector<std::vector<Estimate>> estimates;
  for (const auto& [scene, sides] : scenes) estimates.push_back(estimate_metrics(sides, primaries));
  const std::size_t family = correct(estimates);

  Metrics all_primaries;
  comparison.parts.resize(scenes.size());
  for (std::size_t index = 0; index < scenes.size(); ++index) {
    const auto& [scene, sides] = scenes[index];
    Part& part = comparison.parts[index] = {.scene = scene,
                                            .before_runs = count_runs(sides.before),
                                            .after_runs = count_runs(sides.after),
                                            .before_frames = frames_of(sides.before),
                                            .after_frames = frames_of(sides.after)};
    part.metrics.reserve(estimates[index].size());
    Metrics own;
    for (Estimate& estimate : estimates[index]) {
      const MetricChange& metric = part.metrics.emplace_back(judge(std::move(estimate), family));
      if (metric.primary) own.push_back(&metric);
    }
    part.outcome = outcome_of(own);
    all_primaries.insert(all_primaries.end(), own.begin(), own.end());
    compare_causes(sides, part);
    warn_of_part(sides, part, comparison.warnings);
  }
  conclude(all, all_primaries, apps_were_chosen, comparison);
  // A part of a run that cannot be trusted does not pass either.
  for (Part& part : comparison.parts) {
    const bool is_overruled = !comparison.reason.empty() && comparison.reason != "not-measured";
    if (is_overruled) part.outcome = comparison.outcome;
  }
  return comparison;
}

}  // namespace frameowl::compare
