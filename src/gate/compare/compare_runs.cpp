#include "gate/compare/compare_runs.h"

#include <fmt/core.h>

#include <set>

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

// Over the primaries and candidates of all parts. Returns their count.
std::size_t correct(std::vector<std::vector<Estimate>>& parts) {
  std::vector<MetricChange*> primaries;
  std::vector<double> p_values;
  for (std::vector<Estimate>& estimates : parts) {
    for (Estimate& estimate : estimates) {
      if (!estimate.is_tested() || !estimate.metric.p_value) continue;
      primaries.push_back(&estimate.metric);
      p_values.push_back(*estimate.metric.p_value);
    }
  }
  p_values = holm(p_values);
  for (std::size_t index = 0; index < primaries.size(); ++index) primaries[index]->p_value = p_values[index];
  return primaries.size();
}

bool any_lacks_data(const Metrics& primaries) {
  return primaries.empty() ||
         std::ranges::any_of(primaries, [](const MetricChange* metric) { return lacks_data(*metric); });
}

Outcome outcome_of(const Metrics& primaries, bool drew_less) {
  const auto count = [&](Outcome outcome) {
    return std::ranges::count(primaries, outcome, &MetricChange::outcome);
  };
  if (count(Outcome::kWorse) > 0) return Outcome::kWorse;
  if (drew_less || any_lacks_data(primaries)) return Outcome::kInconclusive;
  if (count(Outcome::kBetter) > 0 && std::ranges::none_of(primaries, &MetricChange::may_be_worse))
    return Outcome::kBetter;
  return count(Outcome::kInconclusive) == 0 ? Outcome::kSame : Outcome::kInconclusive;
}

// One primary that proves to have changed decides; "same" takes all of them.
std::optional<std::size_t> more_runs_for(const Metrics& primaries) {
  std::optional<std::size_t> for_a_change;
  std::optional<std::size_t> for_same = 0;
  for (const MetricChange* metric : primaries) {
    if (metric->outcome != Outcome::kInconclusive) continue;
    for_same = for_same && metric->more_runs ? std::max(for_same, metric->more_runs) : std::nullopt;
    if (metric->more_runs && metric->has_moved())
      for_a_change = std::min(for_a_change.value_or(*metric->more_runs), *metric->more_runs);
  }
  return for_a_change ? for_a_change : for_same;
}

Comparison::Side describe(const Trials& runs, Comparison& comparison) {
  Comparison::Side side = {{}, runs.front()->app};
  std::set<std::string_view> seen;
  for (const Trial* run : runs) {
    for (const Problem& note : run->notes)
      comparison.warnings.push_back({note.kind, say("{}: {}", run->place(), note.message)});
    if (!seen.insert(run->file).second) continue;
    side.files.push_back(run->file);
    comparison.simulated |= run->simulated;
    for (const Problem& problem : run->problems)
      comparison.warnings.push_back(
          {run->failed ? "failed-run" : "partial-data", say("{}: {}", run->file, problem.message)});
  }
  return side;
}

bool are_of_one_app(const Sides& all) {
  const Trials runs = all.all();
  const Trial& fullest = *std::ranges::max(runs, {}, [](const Trial* run) { return run->app.size(); });
  return std::ranges::all_of(runs, [&](const Trial* run) { return may_be_of_one_app(*run, fullest); });
}

void conclude(const Sides& all, const Metrics& primaries, bool apps_were_chosen, Comparison& comparison) {
  const bool drew_less = std::ranges::any_of(comparison.parts, &Part::drew_less);
  comparison.outcome = outcome_of(primaries, drew_less);
  comparison.is_spoilt = std::ranges::any_of(all.all(), &Trial::is_spoilt);
  if (std::ranges::any_of(all.after, &Trial::failed) && std::ranges::none_of(all.before, &Trial::failed)) {
    comparison.outcome = Outcome::kWorse;
    comparison.reason = "failed-run";
  } else if (!apps_were_chosen && !are_of_one_app(all)) {
    comparison.outcome = Outcome::kInconclusive;
    comparison.reason = "different-apps";
  } else if (comparison.is_spoilt) {
    comparison.outcome = Outcome::kInconclusive;
    comparison.reason = kPartialData;
  } else if (comparison.outcome == Outcome::kInconclusive) {
    if (std::ranges::count(primaries, kPartialData, &MetricChange::reason) > 0) {
      comparison.reason = kPartialData;
    } else if (any_lacks_data(primaries)) {
      comparison.reason = "not-measured";
    } else if (drew_less) {
      comparison.reason = kDrewLess;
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
  BenchmarkNames names(together(before, after));
  const Sides all = {names.apart(before), names.apart(after)};
  Comparison comparison;
  comparison.before = describe(before, comparison);
  comparison.after = describe(after, comparison);
  name_sides(all, comparison);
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
    part.drew_less = drew_far_less(sides.after, sides.before);
    part.metrics = judge_metrics(sides, std::move(estimates[index]), family);
    Metrics own;
    for (const MetricChange& metric : part.metrics) {
      if (metric.primary) own.push_back(&metric);
    }
    part.outcome = outcome_of(own, part.drew_less);
    all_primaries.insert(all_primaries.end(), own.begin(), own.end());
    compare_causes(sides, part);
    find_news(sides, part);
    warn_of_part(sides, part, comparison.warnings);
  }
  conclude(all, all_primaries, apps_were_chosen, comparison);
  // A part of a run that cannot be trusted does not pass either.
  for (Part& part : comparison.parts) {
    if (!comparison.metrics_count()) part.outcome = comparison.outcome;
  }
  return comparison;
}

}  // namespace frameowl::compare
