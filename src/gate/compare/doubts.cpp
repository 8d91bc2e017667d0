#include "analysis/result/recording_summary.h"
#include "gate/compare/numbers.h"
#include "gate/compare/values.h"

namespace frameowl::compare {
namespace {

// What one source saw of the window.
struct Sight {
  std::string_view name;
  const Coverage* coverage = nullptr;
  // A problem that makes the run partial touches it.
  bool is_spoilt = false;
};

std::vector<Sight> sights_of(const Health& health) {
  std::vector<Sight> sights;
  for (const auto& [source, coverage] : health.coverage) {
    Sight sight = {name_of(source), &coverage};
    for (const Problem& problem : health.problems)
      sight.is_spoilt |= problem.makes_partial && std::ranges::count(problem.sources, source) > 0;
    sights.push_back(sight);
    // Whichever source they come from.
    sight.name = name_of(Source::kFrames);
    if (&coverage == health.of_frames() && source != Source::kFrames) sights.push_back(sight);
  }
  return sights;
}

// A mean changes little by a short gap, but any gap can hide an event or an extreme.
void doubt_by(const Coverage& coverage, const Number& number, Value& value) {
  if (coverage.is_whole()) return;
  value.coverage = std::min(value.coverage, coverage.share());
  if (value.doubt.empty() && number.summary != Number::Summary::kMean) value.doubt = kUnobserved;
}

void doubt_by_sources(const Analysis& analysis, const std::vector<Sight>& sights, const Number& number,
                      Value& value) {
  const std::vector<std::string_view> sources = number.sources();
  const auto is_needed = [&](const Sight& sight) { return std::ranges::count(sources, sight.name) > 0; };
  // One that is made from none of the sources that this run tells apart may rest on any of them.
  const bool needs_all = std::ranges::none_of(sights, is_needed);
  // Rows that are few of a dump's totals do not put the totals in doubt.
  const auto is_a_loss = [](const Problem& problem) {
    return problem.makes_partial && problem.kind != "few-rows";
  };
  if (needs_all && std::ranges::any_of(analysis.health.problems, is_a_loss)) value.doubt = kPartialData;
  for (const Sight& sight : sights) {
    if (!is_needed(sight)) continue;
    if (sight.is_spoilt) value.doubt = kPartialData;
    doubt_by(*sight.coverage, number, value);
    const double seen = to_seconds(sight.coverage->seen);
    if (sight.coverage->seen < analysis.window.length())
      value.seconds = std::min(value.seconds.value_or(seen), seen);
  }
}

double share_with_a_verdict(const FrameSummary& summary) {
  if (!summary.late || !summary.unjudged || !summary.frames || *summary.frames == 0) return 1;
  return 1 - *summary.unjudged / *summary.frames;
}

}  // namespace

void add_doubts(const Analysis& analysis, Trial& trial) {
  const std::vector<Sight> sights = sights_of(analysis.health);
  // An iteration has its own doubts, and need not be of the first benchmark.
  const double judged = analysis.apps.empty() || !trial.benchmark.empty()
                            ? 1
                            : share_with_a_verdict(analysis.apps.front().summary);
  const bool may_be_frozen = !analysis.health.possible_freezes.empty() ||
                             std::ranges::count(trial.notes, kPossibleFreeze, &Problem::kind) > 0;
  std::map<std::string, const Coverage*, std::less<>> of_series;
  if (analysis.recording) {
    for (const SeriesSummary& series : analysis.recording->whole.series)
      of_series[series.key.text()] = &series.observed;
  }
  const auto weigh = [&](std::string_view id, Value& value) {
    if (!value.value) return;
    const Number number = number_of(id);
    // A frozen app also uses less of everything else.
    if (may_be_frozen) value.doubt = kPossibleFreeze;
    doubt_by_sources(analysis, sights, number, value);
    if (number.entry->flag("by_verdict")) value.coverage = std::min(value.coverage, judged);
    if (!number.is_recorded) return;
    auto series = of_series.find(id);
    if (series == of_series.end()) series = of_series.find(number.entry->id);
    if (series != of_series.end()) doubt_by(*series->second, number, value);
  };
  for (auto& [id, value] : trial.values) weigh(id, value);
  weigh(section_value_name("", "total_ms"), trial.other_sections);
}

}  // namespace frameowl::compare
