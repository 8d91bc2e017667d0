#include "json/schema.h"
#include "json/values.h"
#include "output/compare/compare_views.h"
#include "output/compare/number_views.h"
#include "output/html/page_around.h"

namespace frameowl::compare {
namespace {

Json metric_json(const MetricChange& metric, const Part& part) {
  Json missing = Json::object();
  if (!metric.before) missing.set("before", metric.before.reason());
  if (!metric.after) missing.set("after", metric.after.reason());
  const bool is_assumed = metric.basis == Change::Basis::kAssumedNoise;
  const char* const method = !metric.interval                       ? "permutation"
                             : is_assumed                           ? "assumed-noise"
                             : metric.basis == Change::Basis::kRuns ? "runs"
                                                                    : "block-bootstrap";
  return number_json(metric.number)
      .set("scene", text_or_null(part.scene))
      .set("primary", metric.primary)
      .set("before", number_or_null(metric.before))
      .set("after", number_or_null(metric.after))
      .set("missing", missing)
      .set("interval", metric.interval ? Json::array({metric.interval->low, metric.interval->high}) : Json())
      .set("method", metric.p_value ? Json(method) : Json())
      .set("assumed_noise", is_assumed ? Json(metric.number.noise) : Json())
      .set("p_value", metric.p_value)
      .set("tolerance", metric.tolerance)
      .set("verdict", name_of(metric.outcome))
      .set("reason", text_or_null(metric.reason))
      .set("more_runs", metric.more_runs)
      .set("before_runs", Json::array_of(metric.before_runs))
      .set("after_runs", Json::array_of(metric.after_runs));
}

Json lost_time_json(const CauseChange::Side& side) {
  if (!side.checked) return {};
  return {{"lost_ms", side.lost_ms},
          {"lost_ms_per_minute", side.lost_ms_per_minute},
          {"incidents", side.incidents},
          {"incidents_per_minute", side.incidents_per_minute},
          {"at_most_per_minute", side.at_most_per_minute}};
}

Json cause_json(const CauseChange& change, const Part& part) {
  return {{"cause", info_of(change.cause).id},
          {"culprit", change.culprit.empty() ? Json() : Json(change.culprit)},
          {"scene", text_or_null(part.scene)},
          {"change", name_of(change.fate)},
          {"certain", change.certain},
          {"before", lost_time_json(change.before)},
          {"after", lost_time_json(change.after)}};
}

// From the first bin that has a frame to the last.
Json distribution_json(const Histogram& before, const Histogram& after) {
  if (before.of.empty() || before.of != after.of) return {};
  std::size_t first = 0;
  std::size_t end = Histogram::kBins;
  const auto is_empty = [&](std::size_t bin) { return before.counts[bin] + after.counts[bin] == 0; };
  while (first < end && is_empty(first)) ++first;
  while (first < end && is_empty(end - 1)) --end;
  if (first == end) return {};
  Json edges = Json::array();
  for (std::size_t bin = first; bin <= end; ++bin)
    edges.push(static_cast<float>(std::exp2(static_cast<double>(bin) / Histogram::kPerOctave)));
  return {{"of", before.of},
          {"edges_ms", edges},
          {"before", Json::array_of(std::span(before.counts).subspan(first, end - first))},
          {"after", Json::array_of(std::span(after.counts).subspan(first, end - first))}};
}

Json part_json(const Part& part) {
  return {{"scene", text_or_null(part.scene)},
          {"verdict", name_of(part.outcome)},
          {"before_runs", part.before_runs},
          {"after_runs", part.after_runs},
          {"moved", part.moved},
          {"gone", Json::array_of(part.gone)},
          {"came", Json::array_of(part.came)},
          {"distribution", distribution_json(part.before_frames, part.after_frames)}};
}

Json side_json(const Comparison::Side& side) {
  return {{"files", Json::array_of(side.files)}, {"app", text_or_null(side.app)}, {"name", side.name}};
}

Json warning_json(const Warning& warning) { return {{"kind", warning.kind}, {"message", warning.message}}; }

}  // namespace

Json to_json(const Comparison& comparison) {
  Json metrics = Json::array();
  Json causes = Json::array();
  Json culprits = Json::array();
  for (const Part& part : comparison.parts) {
    for (const MetricChange& metric : part.metrics) metrics.push(metric_json(metric, part));
    for (const CauseChange& cause : part.causes) causes.push(cause_json(cause, part));
    for (const CauseChange& culprit : part.culprits) culprits.push(cause_json(culprit, part));
  }
  return {{"schema", kJsonSchema},
          {"verdict", name_of(comparison.outcome)},
          {"reason", text_or_null(comparison.reason)},
          {"summary", subheading_of(comparison)},
          {"more_runs", comparison.more_runs},
          {"within_runs_only", comparison.within_runs_only},
          {"simulated", comparison.simulated},
          {"before", side_json(comparison.before)},
          {"after", side_json(comparison.after)},
          {"warnings", Json::array_of(comparison.warnings, warning_json)},
          {"parts", Json::array_of(comparison.parts, part_json)},
          {"metrics", metrics},
          {"causes", causes},
          {"culprits", culprits}};
}

std::string to_html(const Comparison& comparison) {
  return html::page_around([&] { return Json{{"comparison", to_json(comparison)}}; });
}

}  // namespace frameowl::compare
