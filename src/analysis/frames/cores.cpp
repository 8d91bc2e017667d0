#include "analysis/frames/cores.h"

#include <algorithm>

namespace frameowl {

Cores::Cores(const Run& trace) : cores_(trace.cpus.size()) {
  constexpr std::int32_t kMostCpus = 1024;
  for (std::size_t cpu = 0; cpu < cores_.size(); ++cpu) cores_[cpu].top_khz = trace.cpus[cpu].max_khz;
  for (const Counter& counter : trace.counters) {
    if (counter.kind != CounterKind::kCpuFrequency && counter.kind != CounterKind::kCpuLimit) continue;
    if (counter.owner < 0 || counter.owner >= kMostCpus) continue;
    cores_.resize(std::max<std::size_t>(cores_.size(), counter.owner + 1));
    Core& core = cores_[counter.owner];
    if (counter.kind == CounterKind::kCpuFrequency) core.frequency = &counter;
    for (const CounterSample& sample : counter.samples) core.top_khz = std::max(core.top_khz, sample.value);
  }
  // One CPU's limit stands for its cluster, whose CPUs are neighbours and change frequency together.
  for (std::size_t cpu = 1; cpu < cores_.size(); ++cpu) {
    const Counter* own = cores_[cpu].frequency;
    const Counter* before = cores_[cpu - 1].frequency;
    if (own != nullptr && before != nullptr && own->samples.size() > 2 &&
        std::ranges::equal(own->samples, before->samples, {}, &CounterSample::value, &CounterSample::value)) {
      cores_[cpu].top_khz = std::max(cores_[cpu].top_khz, cores_[cpu - 1].top_khz);
    }
  }
  mark_little_cores(trace);
}

// Phones number their weakest cores first. Capacity tells best where they end, as a little core's clock
// can be as fast as a big one's.
void Cores::mark_little_cores(const Run& trace) {
  const bool has_capacity = !trace.cpus.empty() && trace.cpus.front().capacity != 0;
  const auto strength = [&](std::size_t cpu) -> double {
    if (has_capacity) return cpu < trace.cpus.size() ? trace.cpus[cpu].capacity : 0;
    return cores_[cpu].top_khz;
  };
  std::size_t count = 0;
  while (count < cores_.size() && strength(count) == strength(0)) ++count;
  if (count == cores_.size() || strength(0) == 0 || strength(count) < strength(0)) return;
  for (std::size_t cpu = 0; cpu < count; ++cpu) cores_[cpu].little = true;
}

}  // namespace frameowl
