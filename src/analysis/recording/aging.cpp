#include "analysis/recording/aging.h"

#include <algorithm>

#include "analysis/findings/memory_growth.h"
#include "analysis/recording/range_summary.h"
#include "analysis/recording/series_summary.h"

namespace frameowl {
namespace {

constexpr Nanos kMinute = 60 * kSecond;
constexpr Nanos kShortestAgingRun = kMinute;
constexpr Nanos kLongestPart = 5 * kMinute;
// The level moves in whole percent, so less than this says little.
constexpr Nanos kShortestDrain = 5 * kMinute;
constexpr Nanos kShortestGrowth = 30 * kSecond;
constexpr double kLeastPowerCoverage = 0.9;
constexpr double kSecondsPerHour = 3600;
constexpr double kMebibyte = 1 << 20;

Measured too_short() { return Measured::missing("too-short"); }

// Any of its values; else why it has none in the window.
Measured any_value(const Run& run, const Series* series, Interval window) {
  return series != nullptr ? summarize_series(run, *series, window).max : Measured::missing("not-recorded");
}

const Series* memory_series(const Run& run) {
  return find_series(run, {"app.memory.footprint", "app.memory.pss", "app.memory.resident"});
}

void compare_ends(const Run& run, Interval window, Aging& aging) {
  if (window.length() < kShortestAgingRun) return;
  const Nanos part = std::min(kLongestPart, window.length() / 3 / kSecond * kSecond);
  aging.first = {window.start, window.start + part};
  aging.last = {window.end - part, window.end};
  const RangeSummary first = summarize_range(run, aging.first);
  const RangeSummary last = summarize_range(run, aging.last);
  const auto frame_value = [](const RangeSummary& range, std::string_view name) {
    const std::vector<NamedValue> values = named_values(range);
    return std::ranges::find(values, name, &NamedValue::name)->value;
  };
  for (const char* const name : {"fps", "frame_time_p95_ms", "jank_per_10min"})
    aging.changes.push_back({name, frame_value(first, name), frame_value(last, name)});
  for (const Series* const series :
       {find_series(run, {"app.cpu.usage"}),
        find_series(run, {"foreground.gpu.device_utilization", "device.gpu.utilization"}), memory_series(run),
        find_series(run, {"device.battery.power"}),
        find_series(run, {"device.thermal.skin", "device.battery.temperature"})}) {
    if (series == nullptr) continue;
    aging.changes.push_back({series->key.metric, summarize_series(run, *series, aging.first).mean,
                             summarize_series(run, *series, aging.last).mean});
  }
}

void find_throttling(const Run& run, Interval window, Aging& aging) {
  const Series* const heat = find_series(run, {"device.thermal.status", "device.thermal.cost"});
  const Measured seen = any_value(run, heat, window);
  aging.throttling_began_s = seen ? Measured::missing("not-throttled") : seen;
  if (!seen) return;
  // Android throttles from "light" on, and iOS from "serious".
  const bool is_android = heat->key.metric.ends_with("status");
  const auto [from, to] = places_in(run, *heat, window);
  for (std::size_t place = from; place < to; ++place) {
    if (heat->reasons[place] != 0 || heat->values[place] < (is_android ? 1 : 2)) continue;
    aging.throttling_began_s = to_seconds(time_at(run, *heat, place));
    aging.throttling_evidence = is_android ? say("the thermal status was {:.0f} of 6", heat->values[place])
                                           : say("the thermal state was {:.0f} of 3", heat->values[place]);
    return;
  }
}

bool is_on_cable(const Series* charging, const Series* power, std::size_t tick) {
  const auto is_charging = charging != nullptr ? charging->at(tick) : std::nullopt;
  const auto drawn = power != nullptr ? power->at(tick) : std::nullopt;
  return (is_charging && *is_charging && **is_charging != 0) ||
         (drawn && !*drawn && drawn->reason() == "on-cable");
}

// Over the steps from one reading to the next that had no cable in them.
Measured battery_drain(const Run& run, Interval window) {
  const Series* const level = find_series(run, {"device.battery.level"});
  if (const Measured seen = any_value(run, level, window); !seen) return seen;
  const Series* const charging = find_series(run, {"device.battery.charging"});
  const Series* const power = find_series(run, {"device.battery.power"});
  const auto [from, to] = places_in(run, *level, window);
  std::optional<std::size_t> before;
  bool saw_cable = false;
  double fallen = 0;
  Nanos time = 0;
  for (std::size_t place = from; place < to; ++place) {
    if (is_on_cable(charging, power, level->first_tick + place)) {
      saw_cable = true;
      before.reset();
    } else if (level->reasons[place] == 0) {
      fallen += level->values[before.value_or(place)] - level->values[place];
      time += time_at(run, *level, place) - time_at(run, *level, before.value_or(place));
      before = place;
    }
  }
  if (time < kShortestDrain) return saw_cable ? Measured::missing("on-cable") : too_short();
  return fallen * kSecondsPerHour / to_seconds(time);
}

Measured energy_mwh(const Run& run, Interval window) {
  const Series* const power = find_series(run, {"device.battery.power"});
  if (const Measured seen = any_value(run, power, window); !seen) return seen;
  const SeriesSummary summary = summarize_series(run, *power, window);
  if (summary.coverage() < kLeastPowerCoverage) return Measured::missing(summary.missing.front().reason);
  return *summary.mean * to_seconds(window.length()) / kSecondsPerHour;
}

Interval longest_life(const Run& run, Interval window) {
  Interval longest;
  Nanos start = window.start;
  const auto end_at = [&](Nanos end) {
    if (end - start > longest.length()) longest = {start, end};
    start = end;
  };
  for (const Mark& mark : run.marks) {
    if (window.contains(mark.time) && (mark.kind == "restart" || mark.kind == "exit")) end_at(mark.time);
  }
  end_at(window.end);
  return longest;
}

// The slope of the least-squares line.
Measured memory_growth(const Run& run, const Series* memory, Interval window) {
  if (const Measured seen = any_value(run, memory, window); !seen) return seen;
  const Interval life = longest_life(run, window);
  const auto [from, to] = places_in(run, *memory, life);
  std::vector<std::pair<double, double>> points;
  double sum_of_times = 0;
  for (std::size_t place = from; place < to; ++place) {
    if (memory->reasons[place] != 0) continue;
    points.emplace_back(to_seconds(time_at(run, *memory, place)), memory->values[place] / kMebibyte);
    sum_of_times += points.back().first;
  }
  if (points.size() < 3 || points.back().first - points.front().first < to_seconds(kShortestGrowth))
    return too_short();
  double products = 0;
  double squares = 0;
  for (const auto& [time, size] : points) {
    const double offset = time - sum_of_times / static_cast<double>(points.size());
    products += offset * (size - points.front().second);
    squares += offset * offset;
  }
  return products / squares * to_seconds(kMinute);
}

}  // namespace

std::optional<Finding> find_memory_growth(const Run& run, Interval window, const Aging& aging) {
  if (!aging.memory_growth_mib_per_minute) return std::nullopt;
  const Series& memory = *memory_series(run);
  const Interval life = longest_life(run, window);
  const auto [from, to] = places_in(run, memory, life);
  Counter bytes;
  for (std::size_t place = from; place < to; ++place) {
    if (memory.reasons[place] == 0)
      bytes.samples.push_back({time_at(run, memory, place), memory.values[place]});
  }
  const ProcessId process = run.surfaces[0].process;
  return findings::growing_memory(bytes, life, run.process_name(process), process);
}

Aging measure_aging(const Run& run, Interval window) {
  Aging aging;
  compare_ends(run, window, aging);
  find_throttling(run, window, aging);
  aging.battery_drain_percent_per_hour = battery_drain(run, window);
  aging.energy_mwh = energy_mwh(run, window);
  const Series* const memory = memory_series(run);
  aging.memory_growth_mib_per_minute = memory_growth(run, memory, window);
  if (memory != nullptr) aging.memory_metric = memory->key.metric;
  return aging;
}

}  // namespace frameowl
