#include "output/html/clocks.h"

#include <algorithm>

namespace frameowl::html {
namespace {

std::vector<Excerpt::Step> steps_of(const Counter& counter, Interval window, Nanos grain) {
  std::vector<Excerpt::Step> steps;
  const auto add = [&](const CounterSample& change, Nanos end) {
    const double khz = change.value;
    if (steps.empty() || end - steps.back().start > grain) steps.push_back({change.time, khz, khz});
    steps.back().low_khz = std::min(steps.back().low_khz, khz);
    steps.back().high_khz = std::max(steps.back().high_khz, khz);
  };
  std::optional<CounterSample> current;
  if (const auto first = counter.value_at(window.start)) current = {window.start, *first};
  for (const CounterSample& sample : counter.samples_in(window)) {
    if (current && current->value == sample.value) continue;
    if (current) add(*current, sample.time);
    current = sample;
  }
  if (current) add(*current, window.end);
  return steps;
}

// The kernel reports one change of a cluster for each of its CPUs in turn.
bool moves_with(const Excerpt::Clock& a, const Excerpt::Clock& b) {
  const auto same = [](const Excerpt::Step& x, const Excerpt::Step& y) {
    return x.low_khz == y.low_khz && x.high_khz == y.high_khz && std::abs(x.start - y.start) < kMillisecond;
  };
  return a.max_khz == b.max_khz && std::ranges::equal(a.steps, b.steps, same);
}

}  // namespace

std::vector<Excerpt::Clock> cut_clocks(const Run& trace, const std::set<std::uint16_t>& cpus, Interval window,
                                       Nanos grain) {
  std::vector<Excerpt::Clock> clocks;
  for (const std::uint16_t cpu : cpus) {
    const Counter* counter = trace.find_counter(CounterKind::kCpuFrequency, cpu);
    if (counter == nullptr) continue;
    Excerpt::Clock clock{
        {cpu}, cpu < trace.cpus.size() ? trace.cpus[cpu].max_khz : 0, steps_of(*counter, window, grain)};
    if (clock.steps.empty()) continue;
    if (!clocks.empty() && moves_with(clocks.back(), clock)) {
      clocks.back().cpus.push_back(cpu);
    } else {
      clocks.push_back(std::move(clock));
    }
  }
  return clocks;
}

}  // namespace frameowl::html
