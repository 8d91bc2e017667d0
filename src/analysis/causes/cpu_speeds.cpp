#include "analysis/causes/cpu_speeds.h"

#include <algorithm>
#include <utility>

namespace frameowl {

double CpuSpeeds::work_per_khz(std::size_t cpu) const {
  // Little cores run instructions in order. Kernels rate them at 0.35 to 0.6 of the next cluster for a cycle.
  constexpr double kLittleCoresShare = 0.5;
  const bool has_capacities =
      cpu < run_.cpus.size() &&
      std::ranges::all_of(run_.cpus, [](const Cpu& one) { return one.capacity != 0 && one.max_khz != 0; });
  if (has_capacities) return static_cast<double>(run_.cpus[cpu].capacity) / run_.cpus[cpu].max_khz;
  return cores_[cpu].little ? kLittleCoresShare : 1;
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
  return khz > 0 ? std::optional(*khz * work_per_khz(cpu)) : std::nullopt;
}

double CpuSpeeds::speed_of_bigger_core() const {
  std::size_t cpu = 0;
  while (cores_[cpu].little) ++cpu;
  return top_speed(cpu);
}

std::optional<double> CpuSpeeds::cap_khz(std::size_t cpu, Nanos time) const {
  const double top = cores_[cpu].top_khz;
  // A cluster's limit is reported for its first CPU.
  for (auto at = static_cast<std::int32_t>(cpu); at >= 0 && cores_[at].top_khz == top; --at) {
    const Counter* const limit = run_.find_counter(CounterKind::kCpuLimit, at);
    if (limit == nullptr) continue;
    const std::optional<double> khz = limit->value_at(time);
    return khz && *khz < top ? khz : std::nullopt;
  }
  return std::nullopt;
}

std::string_view CpuSpeeds::cluster_of(std::size_t cpu) const {
  if (!cores_[0].little) return "";
  if (cores_[cpu].little) return "little";
  for (std::size_t other = 0; other < cores_.size(); ++other) {
    if (top_speed(other) > top_speed(cpu)) return "middle";
  }
  return "big";
}

std::optional<Nanos> time_held_on_little_cores(const TraceView& view, const Frame& frame) {
  if (!frame.render || frame.render->thread == kNone || !view.cores[0].little) return std::nullopt;
  const Interval within = frame.render->span;
  const std::span<const StateChange> states =
      view.trace.threads[frame.render->thread].states_from(within.start);
  Nanos running = 0;
  Nanos little = 0;
  for (std::size_t at = 0; at < states.size() && states[at].start < within.end; ++at) {
    if (states[at].state != ThreadState::kRunning) continue;
    const Nanos end = at + 1 < states.size() ? states[at + 1].start : within.end;
    const Nanos length = Interval{states[at].start, end}.clipped_to(within).length();
    running += length;
    if (view.cores[states[at].cpu].little) little += length;
  }
  const bool held = little > 0 && little >= running - running / 10 && little >= frame.span.length() / 2;
  return held ? std::optional(little) : std::nullopt;
}

}  // namespace frameowl
