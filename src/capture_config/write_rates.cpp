#include "capture_config/write_rates.h"

#include <algorithm>
#include <array>

#include "capture_config/settings.h"
#include "capture_config/tokens.h"

namespace frameowl::config {
namespace {

struct TypicalRate {
  std::string_view sources;
  double mib_per_s = 0;
};

constexpr std::array<TypicalRate, 5> kTypicalRates = {{
    {"android.heapprofd", 0.5},
    {"linux.perf track_event", 0.1},
    {"android.surfaceflinger.frametimeline android.log", 0.05},
    {"android.power android.packages_list", 0.005},
    {"linux.system_info android.gpu.memory", 0.001},
}};

// Perfetto's documentation gives 1 to 2 MB/s with scheduling, and ten times that with system calls.
double ftrace_rate(const Node& ftrace) {
  if (!high_volume_settings(ftrace).empty() || ftrace.find("syscall_events")) return 20;
  const bool scheduling = ftrace.has("ftrace_events", "sched/sched_switch") ||
                          ftrace.has("ftrace_events", "sched_switch") ||
                          ftrace.has("ftrace_events", "sched/*") || ftrace.has("atrace_categories", "sched");
  return scheduling ? 2 : 0.5;
}

// For a source that writes `kib` each time one of its periods is over.
double polling_rate(const Node& settings, double kib) {
  double polls_per_s = 0;
  for (const Node& setting : settings.children) {
    if (!setting.name.ends_with("_period_ms") && !setting.name.ends_with("_poll_ms")) continue;
    const std::uint64_t period_ms = settings.number(setting.name).value_or(0);
    if (period_ms > 0) polls_per_s += 1000.0 / static_cast<double>(period_ms);
  }
  return polls_per_s * kib / kKibPerMib;
}

}  // namespace

Measured assumed_rate(const Node& source) {
  constexpr double kProcessNames = 0.02;
  const std::string_view name = source.text("name");
  if (name == kFtraceSource) return ftrace_rate(source.block("ftrace_config"));
  if (name == "linux.process_stats")
    return kProcessNames + polling_rate(source.block("process_stats_config"), 8);
  if (name == "linux.sys_stats") return polling_rate(source.block("sys_stats_config"), 1);
  for (const TypicalRate& typical : kTypicalRates) {
    if (is_listed(name, typical.sources)) return typical.mib_per_s;
  }
  return Measured::missing("no-typical-rate");
}

}  // namespace frameowl::config
