#include "app/trace/daemon_cpu.h"

#include <fmt/core.h>

#include "base/clock.h"
#include "import/dumpsys/kernel_files.h"

namespace frameowl::tracing {
namespace {

// The last two run only while a config uses them.
constexpr std::string_view kDaemons[] = {"traced", "traced_probes", "traced_perf", "heapprofd"};

std::optional<Nanos> cpu_time(std::string_view text) {
  const std::optional<dumpsys::TaskStat> stat = dumpsys::parse_task_stat(text);
  if (!stat || stat->user_time + stat->system_time > kMaxTime / dumpsys::kJiffy) return std::nullopt;
  return (stat->user_time + stat->system_time) * dumpsys::kJiffy;
}

}  // namespace

CpuReading read_daemon_cpu(devices::android::Shell& shell) {
  std::vector<std::string> commands;
  for (const std::string_view name : kDaemons) {
    commands.push_back(fmt::format("for pid in $(pidof {}); do cat /proc/$pid/stat; done", name));
  }
  CpuReading reading;
  const Nanos asked = steady_now();
  for (const auto& output : shell.run_batch(commands)) reading.used.push_back(cpu_time(output.out));
  reading.time = (asked + steady_now()) / 2;
  return reading;
}

void add_cpu(const CpuReading& before, const CpuReading& after, Probe& result) {
  double sum = 0;
  for (std::size_t i = 0; i < std::size(kDaemons); ++i) {
    if (!before.used[i] || !after.used[i] || *after.used[i] < *before.used[i]) continue;
    const double percent =
        100 * to_seconds(*after.used[i] - *before.used[i]) / to_seconds(after.time - before.time);
    result.daemons.push_back({std::string(kDaemons[i]), percent});
    sum += percent;
  }
  if (before.used[0] && before.used[1] && result.daemons.size() >= 2) result.cpu = sum;
}

}  // namespace frameowl::tracing
