#include "analysis/recording/columns.h"
#include "analysis/recording/range_summary.h"
#include "catalog/metrics.h"
#include "catalog/reasons.h"
#include "gate/compare/numbers.h"
#include "gate/compare/values.h"

namespace frameowl::compare {
namespace {

// Unlike coverage(), it leaves out the warm-up, which every run has.
double coverage_when_due(const SeriesSummary& series) {
  std::size_t due = series.ticks + series.between_readings;
  for (const auto& [reason, ticks] : series.missing) due -= reason == metrics::reason::kWarmup ? ticks : 0;
  return due == 0 ? 0
                  : static_cast<double>(series.measured + series.between_readings) / static_cast<double>(due);
}

std::optional<Noise> noise_of(const Run& run, const Series& series, Interval window) {
  const metrics::Metric* const metric = metrics::find_metric(series.key.metric);
  if (metric == nullptr || metric->summary == "last" || metric->summary == "max") return std::nullopt;
  std::vector<double> values;
  const auto [from, to] = places_in(run, series, window);
  for (std::size_t place = from; place < to; ++place) {
    if (series.reasons[place] == 0) values.push_back(series.values[place]);
  }
  if (values.size() < BlockBootstrap::kFewestValues) return std::nullopt;
  const Noise of_mean = BlockBootstrap(values.size(), to_seconds(window.length())).of_mean(values);
  return of_mean.scaled(metric->summary == "sum" ? static_cast<double>(values.size()) : 1);
}

// The number that a live metric has for each second. Both are made from all frames, and not from ticks.
std::string_view twin_of(std::string_view metric) {
  static const std::vector<Number> numbers = catalog::numbers();
  for (const Number& number : numbers) {
    if (number.entry->text("series") == metric) return number.id;
  }
  return {};
}

void add_series(const Run& run, const Series& series, const SeriesSummary& summary, Interval window,
                Trial& trial) {
  const std::string id = series.key.text();
  const std::string_view name = without_platform(id);
  const double coverage = coverage_when_due(summary);
  const std::string_view twin = twin_of(name);
  trial.values[id] = {summary.value,
                      twin.empty() ? noise_of(run, series, window) : trial.value_of(twin).noise, coverage};
  if (!series.key.instance.empty()) return;
  trial.values[id + std::string(catalog::kMaxSuffix)] = {summary.max, std::nullopt, coverage};
  trial.values[id + std::string(catalog::kMinSuffix)] = {summary.min, std::nullopt, coverage};
  if (name == "device.battery.temperature" && summary.first) trial.celsius = *summary.first;
}

// Time in the background is no loss, but frames and incidents of only a part of the run say little of it.
void limit_coverage_of_frames(const SeriesSummary& fps, Trial& trial) {
  for (auto& [id, value] : trial.values) {
    if (!value.value) continue;
    const std::vector<std::string_view> sources = number_of(id).entry->list("sources");
    if (std::ranges::count(sources, "frames") + std::ranges::count(sources, "scheduling") > 0)
      value.coverage = std::min(value.coverage, coverage_when_due(fps));
  }
}

}  // namespace

void add_series_values(const Run& run, const Analysis& analysis, Trial& trial) {
  const RangeSummary& range = analysis.recording->whole;
  if (const SeriesSummary* fps = range.find(run.capture.live->plan.platform + ".frame.fps"))
    limit_coverage_of_frames(*fps, trial);
  // Both lists are in the run's order, but the range's lacks the series that did not exist in it.
  auto summary = range.series.begin();
  for (const Series& series : run.series) {
    if (summary != range.series.end() && summary->key == series.key)
      add_series(run, series, *summary++, analysis.window, trial);
  }
  const Measured& throttling = analysis.recording->aging.throttling_began_s;
  if (throttling || throttling.reason() == "not-throttled")
    trial.conditions["throttling"] = throttling ? "yes" : "no";
}

}  // namespace frameowl::compare
