#include "analysis/recording/series_summary.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "analysis/recording/by_second.h"
#include "catalog/metrics.h"
#include "catalog/reasons.h"

namespace frameowl::recorded {
namespace {

// As Distribution::percentile, without sorting all.
double percentile_of(std::vector<double>& values, double percent) {
  const double rank = percent / 100 * static_cast<double>(values.size() - 1);
  const auto below = values.begin() + static_cast<std::ptrdiff_t>(rank);
  std::nth_element(values.begin(), below, values.end());
  const double above = below + 1 == values.end() ? *below : *std::min_element(below + 1, values.end());
  return std::lerp(*below, above, rank - std::floor(rank));
}

// A costly value is read only every few seconds, which is no loss. The GPU's gauges owe one for each tick.
bool is_between_readings(const Series& series, std::string_view reason) {
  return reason == metrics::reason::kNoNewSample &&
         !without_platform(series.key.metric).starts_with("foreground.gpu.");
}

void describe(std::vector<double>& values, SeriesSummary& summary) {
  const double sum = std::accumulate(values.begin(), values.end(), 0.0);
  const auto [min, max] = std::minmax_element(values.begin(), values.end());
  summary.mean = sum / static_cast<double>(values.size());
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
}

}  // namespace

SeriesSummary summarize_series(const Recording& recording, const Series& series, Interval range) {
  const auto [from, to] = places_in(recording, series, range);
  std::vector<double> values;
  values.reserve(to - from);
  std::vector<std::size_t> by_reason(series.reason_names.size());
  for (std::size_t place = from; place < to; ++place) {
    ++by_reason[series.reasons[place]];
    if (series.reasons[place] == 0) values.push_back(series.values[place]);
  }
  for (const double value : unpublished_values(recording, series, range)) values.push_back(value);

  SeriesSummary summary = {series.key, values.size(), values.size()};
  // The first two are measured and absent.
  for (std::size_t reason = 2; reason < by_reason.size(); ++reason) {
    const std::string_view name = series.reason_names[reason];
    if (is_between_readings(series, name) && !values.empty()) {
      summary.between_readings = by_reason[reason];
    } else if (by_reason[reason] > 0) {
      summary.missing.push_back({name, by_reason[reason]});
      summary.ticks += by_reason[reason];
    }
  }
  std::ranges::stable_sort(summary.missing, std::greater(), &SeriesSummary::Missing::ticks);
  if (values.empty()) {
    summary.value = summary.mean = summary.min = summary.median = summary.p95 = summary.max = summary.first =
        summary.last =
            Measured::missing(summary.missing.empty() ? "too-few-values" : summary.missing[0].reason);
  } else {
    describe(values, summary);
  }
  return summary;
}

}  // namespace frameowl::recorded
