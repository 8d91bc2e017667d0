#include <algorithm>
#include <array>
#include <cstdlib>

#include "analysis/findings/checks.h"
#include "base/unit_text.h"

namespace frameowl::findings {
namespace {

// Any phone has a few odd ticks and updates.
bool is_frequent(std::size_t odd, std::size_t all) { return odd >= 5 && odd * 20 >= all; }

// SurfaceFlinger moves its own vsync on purpose, so VSYNC-sf says nothing here.
const Counter* app_vsync(const Run& trace) {
  const Counter* best = nullptr;
  for (const Counter& counter : trace.counters) {
    const std::string_view name = trace.strings[counter.name];
    if (counter.kind != CounterKind::kApp || (name != "VSYNC-app" && name != "VSYNC")) continue;
    if (best == nullptr || counter.samples.size() > best->samples.size()) best = &counter;
  }
  return best;
}

constexpr std::size_t kNeighbours = 7;

Nanos median_of_neighbours(const Nanos* first) {
  std::array<Nanos, kNeighbours> sorted = {};
  std::copy_n(first, kNeighbours, sorted.begin());
  std::ranges::sort(sorted);
  return sorted[kNeighbours / 2];
}

bool is_near(Nanos gap, Nanos period) {
  return std::abs(gap - period) <= std::max(period / 5, 2 * kMillisecond);
}

// The period that gap `at` should have had, if it is off the beat. Vsync stops while nothing is drawn and
// starts again at any moment, and the refresh rate may change: neither is irregular.
std::optional<Nanos> missed_period(const std::vector<Nanos>& gaps, std::size_t at) {
  const Nanos gap = gaps[at];
  if (std::abs(gap - gaps[at - 1]) < gap / 50 && std::abs(gap - gaps[at + 1]) < gap / 50) return std::nullopt;
  const Nanos before = median_of_neighbours(&gaps[at - kNeighbours]);
  const Nanos after = median_of_neighbours(&gaps[at + 1]);
  const Nanos period = before / 2 + after / 2;
  const Nanos pause = period / 4 * 7;
  const bool steady = before / 2 < after / 3 * 2 && after / 2 < before / 3 * 2 && period < 50 * kMillisecond;
  if (!steady || gap > pause || gaps[at - 1] > pause) return std::nullopt;
  return is_near(gap, before) || is_near(gap, after) ? std::nullopt : std::optional(period);
}

// Each with the key of its words.
constexpr std::array<std::pair<std::uint32_t, std::string_view>, 4> kCompositorFaults = {{
    {jank::kDisplayHal, "display"},
    {jank::kCompositorCpuDeadline, "cpu"},
    {jank::kCompositorGpuDeadline, "gpu"},
    {jank::kCompositorScheduling, "scheduling"},
}};

void check_vsync(const Scope& scope, Findings& found) {
  const Counter* vsync = app_vsync(scope.trace);
  if (vsync == nullptr) return;
  const std::span<const CounterSample> ticks = vsync->samples_in(scope.window);
  std::vector<Nanos> gaps;
  for (std::size_t at = 1; at < ticks.size(); ++at) gaps.push_back(ticks[at].time - ticks[at - 1].time);

  std::size_t odd = 0;
  Interval worst;
  Nanos worst_period = 0;
  for (std::size_t at = kNeighbours; at + kNeighbours < gaps.size(); ++at) {
    const std::optional<Nanos> period = missed_period(gaps, at);
    if (!period) continue;
    ++odd;
    if (std::abs(gaps[at] - *period) <= std::abs(worst.length() - worst_period)) continue;
    worst = {ticks[at].time, ticks[at + 1].time};
    worst_period = *period;
  }
  if (!is_frequent(odd, gaps.size())) return;
  const Kind kind("irregular-vsync");
  found.push_back(kind.make({
      .observation =
          kind.observed(odd, gaps.size(), duration_text(worst.length()), duration_text(worst_period)),
      .evidence = worst,
      .values = {{"irregular_ticks", odd},
                 {"ticks", gaps.size()},
                 {"worst_ms", to_ms(worst.length())},
                 {"period_ms", to_ms(worst_period)}},
  }));
}
const Check kVsync(check_vsync);

void check_presentation(const Scope& scope, Findings& found) {
  std::size_t updates = 0;
  std::size_t odd = 0;
  std::array<std::size_t, kCompositorFaults.size()> by_fault = {};
  Interval worst;
  Nanos worst_error = 0;
  for (const DisplayFrame& frame : scope.trace.display_frames) {
    if (!scope.window.contains(frame.actual.start) || !frame.expected) continue;
    ++updates;
    const auto fault = std::ranges::find_if(kCompositorFaults,
                                            [&](const auto& one) { return (frame.jank & one.first) != 0; });
    if (fault == kCompositorFaults.end() ||
        (frame.present != PresentType::kLate && frame.present != PresentType::kEarly))
      continue;
    ++odd;
    ++by_fault[fault - kCompositorFaults.begin()];
    if (const Nanos error = std::abs(frame.actual.end - frame.expected->end); error >= worst_error) {
      worst_error = error;
      worst = frame.actual;
    }
  }
  if (!is_frequent(odd, updates)) return;
  const Kind kind("irregular-presentation");
  std::vector<Message> blames;
  std::vector<Message> candidates;
  for (std::size_t fault = 0; fault < by_fault.size(); ++fault) {
    if (by_fault[fault] == 0) continue;
    const std::string key(kCompositorFaults[fault].second);
    blames.push_back(kind.words(key, by_fault[fault]));
    candidates.push_back(kind.words(key + "_candidate"));
  }
  found.push_back(kind.make({
      .observation = kind.observed(odd, updates, duration_text(worst_error), say_list(blames)),
      .candidates = candidates,
      .evidence = worst,
      .values = {{"irregular_updates", odd}, {"updates", updates}, {"worst_ms", to_ms(worst_error)}},
  }));
}
const Check kPresentation(check_presentation);

}  // namespace
}  // namespace frameowl::findings
