#include "analysis/causes/cpu_speeds.h"

#include <algorithm>
#include <utility>

#include "base/seek.h"

namespace frameowl {
namespace {

// `near` is where to start looking, and is left at this span for the next.
std::optional<double> mean_of_steps(const Counter* counter, Interval span, std::size_t& near) {
  if (counter == nullptr) return std::nullopt;
  const std::vector<CounterSample>& samples = counter->samples;
  near = seek_after(samples, near, span.start, &CounterSample::time);
  if (near == 0) return std::nullopt;
  double value = samples[near - 1].value;
  double sum = 0;
  Nanos from = span.start;
  for (std::size_t at = near; at < samples.size() && samples[at].time < span.end; ++at) {
    sum += value * static_cast<double>(samples[at].time - from);
    value = samples[at].value;
    from = samples[at].time;
  }
  if (from == span.start) return value;
  return (sum + value * static_cast<double>(span.end - from)) / static_cast<double>(span.length());
}

}  // namespace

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
  std::size_t near = 0;
  return mean_of_steps(cores_[cpu].frequency, span, near);
}

std::vector<double> CpuSpeeds::speeds(std::span<const PathSpan> spans,
                                      bool (*counts)(const PathSpan&)) const {
  std::vector<double> per_khz(cores_.size());
  for (std::size_t cpu = 0; cpu < per_khz.size(); ++cpu) per_khz[cpu] = work_per_khz(cpu);
  std::vector<std::size_t> near(cores_.size());
  std::vector<double> speeds(spans.size());
  for (std::size_t at = 0; at < spans.size(); ++at) {
    const PathSpan& span = spans[at];
    if (!counts(span) || span.cpu >= cores_.size()) continue;
    const double khz = mean_of_steps(cores_[span.cpu].frequency, span.time, near[span.cpu]).value_or(0);
    speeds[at] = std::max(0.0, khz) * per_khz[span.cpu];
  }
  return speeds;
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
