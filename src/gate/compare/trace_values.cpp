#include <fmt/core.h>

#include "analysis/findings/kind.h"
#include "gate/compare/run_values.h"
#include "model/live/recording.h"

namespace frameowl::compare {
namespace {

std::string finding_value_name(std::string_view id) { return fmt::format("finding.{}", id); }

// The hottest zone at the start.
std::optional<double> celsius_of(const Run& trace, Interval window) {
  std::optional<double> hottest;
  for (const Counter& counter : trace.counters) {
    if (counter.kind != CounterKind::kTemperature) continue;
    const std::span<const CounterSample> samples = counter.samples_in(window);
    if (!samples.empty()) hottest = std::max(hottest, std::optional(samples.front().value));
  }
  return hottest;
}

}  // namespace

std::vector<std::string> finding_value_names() {
  std::vector<std::string> names;
  for (const catalog::Entry& kind : findings::kinds().all()) names.push_back(finding_value_name(kind.id));
  return names;
}

void add_trace_values(const Run& trace, const Analysis& analysis, Trial& run) {
  for (const std::string& name : finding_value_names())
    run.values[name] = {Measured::missing("source-not-recorded")};
  for (const auto& [id, count] : analysis.apps.front().finding_counts)
    run.values[finding_value_name(id)] = {count};
  run.celsius = celsius_of(trace, analysis.window);
  if (const Measured throttled = run.value_of("finding.thermal-throttling").value)
    run.conditions["throttling"] = *throttled > 0 ? "yes" : "no";
}

}  // namespace frameowl::compare
