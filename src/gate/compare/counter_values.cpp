#include <fmt/format.h>

#include "analysis/result/counters.h"
#include "gate/compare/values.h"

namespace frameowl::compare {
namespace {

// A library's trends keep a thousand trials.
constexpr std::size_t kMostCounters = 100;

void add_counters(std::string_view kind, std::span<const CounterSummary> counters, Trial& trial) {
  for (const CounterSummary& counter : counters.first(std::min(counters.size(), kMostCounters))) {
    const auto add = [&](std::string_view part, const Measured& value) {
      trial.values[fmt::format("{}.{}.{}", kind, counter.name, part)] = {value};
    };
    add("mean", counter.mean);
    add("max", counter.max);
    add("min", counter.min);
    add("last", counter.last);
  }
}

}  // namespace

void add_counter_values(const Analysis& analysis, Trial& trial) {
  if (analysis.gpu_counters) add_counters("gpu_counter", analysis.gpu_counters->all, trial);
  const AppCounters* const counters = analysis.apps.front().counters.get();
  if (counters == nullptr) return;
  add_counters("counter", counters->own, trial);
  const std::span<const GpuStage> stages = counters->gpu_stages;
  for (const GpuStage& stage : stages.first(std::min(stages.size(), kMostCounters)))
    trial.values[fmt::format("gpu_stage.{}.total_ms", stage.name)] = {to_ms(stage.total)};
}

}  // namespace frameowl::compare
