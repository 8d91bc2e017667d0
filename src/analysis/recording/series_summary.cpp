#include "analysis/recording/series_summary.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/formulas/percentile.h"
#include "catalog/metrics.h"
#include "catalog/reasons.h"

namespace frameowl {
namespace {

double percentile_of(std::vector<double>& values, double percent) {
  const auto [below, above, fraction] = percentile_neighbours(values, percent);
  return std::lerp(below, above, fraction);
}

// A costly value is read only every few seconds, which is no loss. The GPU's gauges owe one for each tick.
bool is_between_readings(const Series& series, std::string_view reason) {
  return reason == metrics::reason::kNoNewSample &&
         !without_platform(series.key.metric).starts_with("foreground.gpu.");
}

// Each value weighs as much as the time that it measures, as far as that lies in the range.
double mean_over_time(const Run& run, const Series& series, Places places, Interval range) {
  double sum = 0;
  double seconds = 0;
  for (std::size_t place = places.from; place < places.to; ++place) {
    if (series.reasons[place] != 0) continue;
    const Interval span = run.span_of(series, place);
    const double weight = to_seconds(span.end - std::max(span.start, range.start - kTickPeriod));
    sum += weight * series.values[place];
    seconds += weight;
  }
  return sum / seconds;
}

Coverage coverage_of_series(const Run& run, const Series& series, Places places) {
  if (places.from == places.to) return {};
  std::vector<bool> is_due;
  is_due.reserve(series.reason_names.size());
  for (const std::string_view reason : series.reason_names) is_due.push_back(metrics::is_loss(reason));
  Observed observed;
  for (std::size_t place = places.from, next = place; place < places.to; place = next) {
    const std::uint8_t reason = series.reasons[place];
    while (next < places.to && series.reasons[next] == reason) ++next;
    const Interval span = {run.span_of(series, place).start, time_at(run, series, next - 1)};
    if (reason == 0 || is_between_readings(series, series.reason_names[reason])) {
      observed.see(span);
    } else {
      is_due[reason] ? observed.lose(span, series.reason_names[reason]) : observed.excuse(span);
    }
  }
  const Interval all = {time_at(run, series, places.from) - kTickPeriod, time_at(run, series, places.to - 1)};
  return observed.coverage(all, all);
}

void describe_values(std::vector<double>& values, std::optional<double> mean, SeriesSummary& summary) {
  const double sum = std::accumulate(values.begin(), values.end(), 0.0);
  const auto [min, max] = std::minmax_element(values.begin(), values.end());
  summary.mean = mean.value_or(sum / static_cast<double>(values.size()));
  summary.min = *min;
  summary.max = *max;
  summary.first = values.front();
  summary.last = values.back();
  summary.median = percentile_of(values, 50);
  summary.p95 = percentile_of(values, 95);
  const metrics::Metric* const metric = metrics::find_metric(summary.key.metric);
  const std::string_view rule = metric != nullptr ? metric->summary : "mean";
  summary.value = rule == "last" ? summary.last : summary.mean;
  if (rule == "sum") summary.value = sum;
  if (rule == "max") summary.value = summary.max;
}

}  // namespace

SeriesSummary summarize_series(const Run& run, const Series& series, Interval range) {
  const Places places = places_in(run, series, range);
  std::vector<double> values;
  values.reserve(places.to - places.from);
  std::vector<std::size_t> by_reason(series.reason_names.size());
  for (std::size_t place = places.from; place < places.to; ++place) {
    ++by_reason[series.reasons[place]];
    if (series.reasons[place] == 0) values.push_back(series.values[place]);
  }

  SeriesSummary summary = {series.key, values.size(), values.size()};
  // The first two are measured and absent.
  for (std::size_t reason = 2; reason < by_reason.size(); ++reason) {
    const std::string_view name = series.reason_names[reason];
    if (is_between_readings(series, name) && !values.empty()) {
      summary.between_readings = by_reason[reason];
    } else if (by_reason[reason] > 0 && name != metrics::reason::kRunEnded) {
      summary.missing.push_back({name, by_reason[reason]});
      summary.ticks += by_reason[reason];
    }
  }
  std::ranges::stable_sort(summary.missing, std::greater(), &SeriesSummary::Missing::ticks);
  summary.observed = coverage_of_series(run, series, places);
  if (values.empty()) {
    summary.value = summary.mean = summary.min = summary.median = summary.p95 = summary.max = summary.first =
        summary.last =
            Measured::missing(summary.missing.empty() ? "too-few-values" : summary.missing[0].reason);
  } else if (series.lengths.empty()) {
    describe_values(values, std::nullopt, summary);
  } else {
    describe_values(values, mean_over_time(run, series, places, range), summary);
  }
  return summary;
}

}  // namespace frameowl
