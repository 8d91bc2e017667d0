#include <algorithm>

#include "analysis/findings/checks.h"

namespace frameowl::findings {
namespace {

// The meters count in steps, and are read at most every 100 ms or so.
constexpr Nanos kShortestMetering = kSecond;
// Less than a sleeping phone draws. An emulator makes up rails of a few milliwatts.
constexpr double kLeastMilliwatts = 20;
constexpr std::size_t kRailsNamed = 3;

// A rail counts the microjoules so far. Missing where it was not read for long enough, or began again.
std::optional<double> mean_milliwatts(const Counter& rail, Interval window) {
  const std::span<const CounterSample> readings = rail.samples_in(window);
  if (readings.empty() || readings.back().time - readings.front().time < kShortestMetering ||
      !std::ranges::is_sorted(readings, {}, &CounterSample::value))
    return std::nullopt;
  return (readings.back().value - readings.front().value) /
         to_ms(readings.back().time - readings.front().time);
}

void check_power_rails(const Scope& scope, Findings& found) {
  std::vector<std::pair<double, std::string_view>> rails;
  double total = 0;
  for (const Counter& counter : scope.trace.counters) {
    if (counter.kind != CounterKind::kEnergy) continue;
    const std::optional<double> power = mean_milliwatts(counter, scope.window);
    if (!power) continue;
    rails.emplace_back(*power, scope.trace.strings[counter.name]);
    total += *power;
  }
  if (total < kLeastMilliwatts) return;
  std::ranges::sort(rails, std::greater());
  const Kind kind("power-rails");
  Finding finding = {.values = {{"total_mw", total}}};
  std::vector<Message> most;
  for (const auto& [power, name] : rails) {
    finding.values[fmt::format("{}_mw", name)] = power;
    if (most.size() < kRailsNamed) most.push_back(kind.words("rail", name, power));
  }
  finding.observation = kind.observed(total, say_list(most));
  found.push_back(kind.make(std::move(finding)));
}
const Check kPowerRails(check_power_rails);

}  // namespace
}  // namespace frameowl::findings
