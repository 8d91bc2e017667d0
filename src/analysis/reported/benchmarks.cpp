#include <fmt/core.h>

#include <algorithm>
#include <cctype>

#include "analysis/reported/parts.h"

namespace frameowl::reported {
namespace {

constexpr const char* kDurations = "frameDurationCpuMs";
constexpr const char* kOverruns = "frameOverrunMs";

using Samples = std::map<std::string, std::vector<double>>;

// "frame_duration_cpu_ms" from "frameDurationCpuMs".
std::string snake_case(std::string_view name) {
  std::string result;
  unsigned char before = '_';
  for (const unsigned char c : name) {
    if (std::isupper(c) != 0 && (std::islower(before) != 0 || std::isdigit(before) != 0)) result += '_';
    result += c >= 0x80 || std::isalnum(c) != 0 ? static_cast<char>(std::tolower(c)) : '_';
    before = c;
  }
  return result;
}

double count_late(const std::vector<double>& overruns) {
  return static_cast<double>(std::ranges::count_if(overruns, [](double overrun) { return overrun > 0; }));
}

// Of one iteration, or of all: the median of each metric, and percentiles of each sampled one.
std::vector<NamedValue> values_of(const Samples& metrics, const Samples& sampled) {
  static const std::vector<NamedValue> standard = named_values(App());
  std::vector<NamedValue> values;
  for (const auto& [name, samples] : sampled)
    add_percentiles(snake_case(name) + "_", "", Distribution(samples), values);
  if (const auto overruns = sampled.find(kOverruns); overruns != sampled.end()) {
    const std::vector<double>& all = overruns->second;
    values.push_back({"late_percent", all.empty() ? Measured::missing("too-few-values")
                                                  : 100 * count_late(all) / static_cast<double>(all.size())});
  }
  for (const auto& [name, runs] : metrics) {
    std::string own = snake_case(name);
    // A custom metric must not take the place of one of the app's own fields.
    if (own.find('_') == std::string::npos || std::ranges::count(standard, own, &NamedValue::name) > 0)
      own += "_median";
    values.push_back({own, Distribution(runs).median()});
  }
  return values;
}

std::vector<NamedValue> values_of_iteration(const Benchmark& benchmark, std::size_t iteration) {
  Samples metrics;
  Samples sampled;
  for (const auto& [name, runs] : benchmark.metrics)
    metrics[name] = iteration < runs.size() ? std::vector{runs[iteration]} : std::vector<double>();
  for (const auto& [name, runs] : benchmark.sampled_metrics)
    sampled[name] = iteration < runs.size() ? runs[iteration] : std::vector<double>();
  return values_of(metrics, sampled);
}

}  // namespace

void add_benchmark(const Benchmark& benchmark, App& app) {
  std::size_t iterations = 0;
  Samples pooled;
  for (const auto& [name, runs] : benchmark.metrics) iterations = std::max(iterations, runs.size());
  for (const auto& [name, runs] : benchmark.sampled_metrics) {
    iterations = std::max(iterations, runs.size());
    for (const std::vector<double>& run : runs)
      pooled[name].insert(pooled[name].end(), run.begin(), run.end());
  }
  app.more_values = values_of(benchmark.metrics, pooled);
  for (std::size_t index = 0; index < iterations; ++index)
    app.iterations.push_back(values_of_iteration(benchmark, index));

  FrameSummary& summary = app.summary;
  if (const auto durations = pooled.find(kDurations); durations != pooled.end()) {
    summary.frames = summary.unjudged = static_cast<double>(durations->second.size());
    summary.late = summary.slow = Measured::missing("no-deadline");
  }
  if (const auto overruns = pooled.find(kOverruns); overruns != pooled.end()) {
    summary.frames = static_cast<double>(overruns->second.size());
    summary.unjudged = 0;
    summary.late = summary.slow = count_late(overruns->second);
    summary.overrun_ms = Distribution(overruns->second);
  }
  if (benchmark.thermal_sleep_s > 0) {
    app.notes.push_back(fmt::format("The phone throttled, and the benchmark waited {:.0f} s for it to cool.",
                                    benchmark.thermal_sleep_s));
  }
}

}  // namespace frameowl::reported
