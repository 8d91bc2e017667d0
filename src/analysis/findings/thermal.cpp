#include <algorithm>
#include <array>

#include "analysis/findings/checks.h"
#include "analysis/findings/stretches.h"
#include "base/text.h"
#include "base/unit_text.h"

namespace frameowl::findings {
namespace {

constexpr Nanos kShortestThrottling = 200 * kMillisecond;

// A cooling step or a frequency limit, for as long as it held something back.
struct Brake {
  const Counter* counter = nullptr;
  std::vector<Interval> spans;
  double hardest = 0;

  Nanos total() const { return total_length(spans); }
  void add(Interval span) {
    if (!spans.empty() && spans.back().end == span.start) {
      spans.back().end = span.end;
    } else {
      spans.push_back(span);
    }
  }
};

// Others dim the screen, or slow charging or the modem.
bool slows_processors(std::string_view device) {
  const std::string name = lower_case(device);
  constexpr std::array<std::string_view, 6> kParts = {"cpu", "gpu", "devfreq", "cluster", "kgsl", "mali"};
  return std::ranges::any_of(kParts, [&](std::string_view part) { return contains(name, part); });
}

Brake cooling_of(const Scope& scope, const Counter& counter) {
  Brake brake = {&counter};
  if (!slows_processors(std::string(scope.trace.strings[counter.name]))) return brake;
  for_each_level(counter, scope.window, [&](Interval span, double step) {
    if (step <= 0) return;
    brake.add(span);
    brake.hardest = std::max(brake.hardest, step);
  });
  return brake;
}

// A limit that the CPU never comes up against costs nothing.
Brake cap_of(const Scope& scope, const Counter& counter) {
  const Core core = scope.cores[counter.owner];
  Brake brake = {&counter, {}, core.top_khz};
  for_each_level(counter, scope.window, [&](Interval span, double limit) {
    if (limit <= 0 || limit > core.top_khz * 0.85) return;
    bool reached = core.frequency == nullptr;
    if (!reached)
      for_each_level(*core.frequency, span,
                     [&](Interval, double khz) { reached = reached || khz >= limit * 0.95; });
    if (!reached) return;
    brake.add(span);
    brake.hardest = std::min(brake.hardest, limit);
  });
  return brake;
}

// The one that held for longest, if any held for long enough.
std::optional<Brake> longest_brake(const Scope& scope, CounterKind kind,
                                   Brake (*measure)(const Scope&, const Counter&)) {
  std::optional<Brake> longest;
  for (const Counter& counter : scope.trace.counters) {
    if (counter.kind != kind) continue;
    Brake brake = measure(scope, counter);
    if (brake.total() >= (longest ? longest->total() + 1 : kShortestThrottling)) longest = std::move(brake);
  }
  return longest;
}

void add_hottest_zone(const Kind& kind, const Scope& scope, Finding& finding) {
  // Some zones report a voltage, a current or a level as if it were a temperature.
  constexpr double kHottestPlausible = 130;
  double hottest = 0;
  StringId zone = 0;
  for (const Counter& counter : scope.trace.counters) {
    if (counter.kind != CounterKind::kTemperature) continue;
    for (const CounterSample& sample : counter.samples_in(scope.window)) {
      if (sample.value <= hottest || sample.value > kHottestPlausible) continue;
      hottest = sample.value;
      zone = counter.name;
    }
  }
  if (hottest == 0) return;
  finding.observation =
      say_sentences({finding.observation, kind.words("hottest", scope.trace.strings[zone], hottest)});
  finding.values["hottest_celsius"] = hottest;
}

void check_throttling(const Scope& scope, Findings& found) {
  const std::optional<Brake> cooling = longest_brake(scope, CounterKind::kCooling, cooling_of);
  const std::optional<Brake> cap = longest_brake(scope, CounterKind::kCpuLimit, cap_of);
  if (!cooling && !cap) return;
  const Kind kind(cooling ? "thermal-throttling" : "cpu-capped");
  Finding& finding =
      found.emplace_back(kind.make({.evidence = longest_of((cooling ? cooling : cap)->spans)}));
  if (cooling) {
    finding.observation = kind.observed(duration_text(cooling->total()),
                                        scope.trace.strings[cooling->counter->name], cooling->hardest);
    finding.values = {{"throttled_ms", to_ms(cooling->total())}, {"cooling_step", cooling->hardest}};
  }
  if (cap) {
    const double top_khz = scope.cores[cap->counter->owner].top_khz;
    finding.observation = say_sentences(
        {finding.observation, kind.words("capped", cap->counter->owner, duration_text(cap->total()),
                                         frequency_text(cap->hardest), frequency_text(top_khz))});
    finding.values.insert(
        {{"capped_ms", to_ms(cap->total())}, {"cap_mhz", cap->hardest / 1000}, {"top_mhz", top_khz / 1000}});
  }
  add_hottest_zone(kind, scope, finding);
}
const Check kThrottling(check_throttling);

}  // namespace
}  // namespace frameowl::findings
