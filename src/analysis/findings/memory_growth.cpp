#include "analysis/findings/memory_growth.h"

#include <algorithm>
#include <array>
#include <map>

#include "analysis/findings/checks.h"
#include "base/unit_text.h"

namespace frameowl::findings {
namespace {

constexpr Nanos kShortest = 5 * kSecond;
constexpr double kLeastBytes = 10 << 20;

struct Gauge {
  // Of its words in the catalog.
  std::string key;
  double bytes_per_unit = 1;
  // A collected heap grows until its next collection, whatever the app keeps.
  bool collected = false;
};

std::optional<Gauge> gauge_of(const Run& trace, const Counter& counter) {
  const std::string_view name = trace.strings[counter.name];
  if (counter.kind == CounterKind::kGpuMemory) return Gauge{"gpu"};
  if (counter.kind == CounterKind::kApp && name == "Heap size (KB)") return Gauge{"java", 1024, true};
  if (counter.kind != CounterKind::kProcessMemory) return std::nullopt;
  if (name == "anon") return Gauge{"anon"};
  if (name == "rss" && trace.find_counter(counter.kind, counter.owner, "anon") == nullptr)
    return Gauge{"rss"};
  return std::nullopt;
}

struct Growth {
  Gauge gauge;
  Interval span;
  double from_bytes = 0;
  double to_bytes = 0;

  double bytes() const { return to_bytes - from_bytes; }
};

// Memory that is used and given back leaves the lowest value where it was, and a single load lifts it once.
// So the lowest value must rise from each quarter of the time to the next.
std::optional<Growth> steady_growth(const Counter& counter, const Gauge& gauge, Interval within) {
  const std::span<const CounterSample> samples = counter.samples_in(within);
  if (samples.empty() || samples.back().time - samples.front().time < kShortest) return std::nullopt;
  const Nanos start = samples.front().time;
  const Nanos quarter = (samples.back().time - start) / 4 + 1;
  std::array<CounterSample, 4> floors;
  for (Nanos index = 0; index < 4; ++index) {
    const std::span<const CounterSample> part = counter.samples_in(
        Interval{start + index * quarter, start + (index + 1) * quarter}.clipped_to(within));
    if (part.empty() || (gauge.collected && std::ranges::is_sorted(part, {}, &CounterSample::value)))
      return std::nullopt;
    floors[index] = std::ranges::min(part, {}, &CounterSample::value);
    floors[index].value *= gauge.bytes_per_unit;
  }
  const Growth growth = {
      gauge, {floors.front().time, floors.back().time}, floors.front().value, floors.back().value};
  if (growth.bytes() < std::max(kLeastBytes, growth.from_bytes / 20)) return std::nullopt;
  const auto levels_off = [&](const CounterSample& a, const CounterSample& b) {
    return b.value - a.value < growth.bytes() / 8;
  };
  return std::ranges::adjacent_find(floors, levels_off) == floors.end() ? std::optional(growth)
                                                                        : std::nullopt;
}

// Every app grows while it starts.
Interval after_startup(const Scope& scope, ProcessId process) {
  Interval within = scope.window;
  if (const App* app = scope.app_of(process)) {
    for (const Startup& startup : app->startups) {
      if (startup.kind == Startup::Kind::kCold)
        within.start = std::max(within.start, startup.start + kShortest);
    }
  }
  return within.clipped_to(scope.window);
}

Finding describe(const Message& app, ProcessId process, const Growth& growth) {
  const double per_minute = growth.bytes() / to_seconds(growth.span.length()) * 60;
  const Kind kind("growing-memory");
  return kind.make({
      .observation = kind.observed(kind.words(growth.gauge.key), app, size_text(growth.from_bytes),
                                   size_text(growth.to_bytes), duration_text(growth.span.length()),
                                   size_text(per_minute)),
      .next_check = kind.words("next_check", kind.words(growth.gauge.key + "_profiler")),
      .process = process,
      .evidence = growth.span,
      .values = {{"from_bytes", growth.from_bytes},
                 {"to_bytes", growth.to_bytes},
                 {"bytes_per_minute", per_minute}},
  });
}

void check_memory_growth(const Scope& scope, Findings& found) {
  std::map<std::int64_t, ProcessId> apps_by_pid;
  for (ProcessId process = 0; process < scope.trace.processes.size(); ++process) {
    if (scope.is_app(process)) apps_by_pid[scope.trace.processes[process].pid] = process;
  }
  std::map<ProcessId, Growth> largest;
  for (const Counter& counter : scope.trace.counters) {
    const auto app = apps_by_pid.find(counter.owner);
    const std::optional<Gauge> gauge =
        app == apps_by_pid.end() ? std::nullopt : gauge_of(scope.trace, counter);
    if (!gauge) continue;
    const std::optional<Growth> growth = steady_growth(counter, *gauge, after_startup(scope, app->second));
    if (growth && growth->bytes() > largest[app->second].bytes()) largest[app->second] = *growth;
  }
  for (const auto& [process, growth] : largest)
    found.push_back(describe(scope.process_label(process), process, growth));
}
const Check kMemoryGrowth(check_memory_growth);

}  // namespace

std::optional<Finding> growing_memory(const Counter& bytes, Interval life, const Message& app,
                                      ProcessId process) {
  const std::optional<Growth> growth = steady_growth(bytes, {"sampled"}, {life.start + kShortest, life.end});
  return growth ? std::optional(describe(app, process, *growth)) : std::nullopt;
}

}  // namespace frameowl::findings
