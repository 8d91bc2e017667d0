#include "analysis/causes/cpu_speeds.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace frameowl {

CpuSpeeds::CpuSpeeds(const Run& trace) : cores_(trace.cpus.size()) {
  const bool has_capacities =
      std::ranges::all_of(trace.cpus, [](const Cpu& cpu) { return cpu.capacity != 0 && cpu.max_khz != 0; });
  for (std::size_t cpu = 0; cpu < cores_.size(); ++cpu) {
    Core& core = cores_[cpu];
    core.frequency = trace.find_counter(CounterKind::kCpuFrequency, static_cast<std::int32_t>(cpu));
    core.limit = trace.find_counter(CounterKind::kCpuLimit, static_cast<std::int32_t>(cpu));
    core.max_khz = trace.cpus[cpu].max_khz;
    if (core.max_khz == 0 && core.frequency != nullptr) {
      core.max_khz = std::ranges::max(core.frequency->samples, {}, &CounterSample::value).value;
    }
    core.capacity = has_capacities ? trace.cpus[cpu].capacity : core.max_khz;
    if (has_capacities) core.work_per_khz = core.capacity / core.max_khz;
    // A cluster's limit is reported for its first CPU.
    if (core.limit == nullptr && cpu > 0 && cores_[cpu - 1].max_khz == core.max_khz)
      core.limit = cores_[cpu - 1].limit;
  }
}

std::optional<double> CpuSpeeds::mean_khz(std::size_t cpu, Interval span) const {
  const Counter* const frequency = cores_[cpu].frequency;
  if (frequency == nullptr) return std::nullopt;
  auto change = std::ranges::upper_bound(frequency->samples, span.start, {}, &CounterSample::time);
  if (change == frequency->samples.begin()) return std::nullopt;
  double khz = std::prev(change)->value;
  if (span.empty()) return khz;
  double cycles = 0;
  Nanos from = span.start;
  for (; change != frequency->samples.end() && change->time < span.end; ++change) {
    cycles += std::exchange(khz, change->value) *
              static_cast<double>(change->time - std::exchange(from, change->time));
  }
  return (cycles + khz * static_cast<double>(span.end - from)) / static_cast<double>(span.length());
}

std::optional<double> CpuSpeeds::speed(std::size_t cpu, Interval span) const {
  const std::optional<double> khz = mean_khz(cpu, span);
  return khz > 0 ? std::optional(*khz * cores_[cpu].work_per_khz) : std::nullopt;
}

std::string_view CpuSpeeds::cluster_of(std::size_t cpu) const {
  const auto [least, most] = std::ranges::minmax(cores_, {}, &Core::capacity);
  if (least.capacity == 0 || least.capacity == most.capacity) return "";
  if (cores_[cpu].capacity == least.capacity) return "little";
  return cores_[cpu].capacity == most.capacity ? "big" : "middle";
}

std::string CpuSpeeds::describe(std::size_t cpu, Interval span) const {
  const Core& core = cores_[cpu];
  std::string text = fmt::format("CPU {}", cpu);
  if (const std::optional<double> khz = mean_khz(cpu, span)) {
    text += fmt::format(" at {:.0f} of {:.0f} MHz", *khz / 1000, core.max_khz / 1000);
  }
  const std::optional<double> limit = core.limit != nullptr ? core.limit->value_at(span.start) : std::nullopt;
  if (limit && *limit < core.max_khz)
    text += fmt::format(", capped at {:.0f} MHz by thermal or power policy", *limit / 1000);
  return text;
}

}  // namespace frameowl
