#include "live/android/cpu_values.h"

#include <fmt/core.h>

#include <utility>

#include "base/utf8.h"
#include "import/dumpsys/text.h"

namespace frameowl::metrics::android {
namespace {

using dumpsys::content_of;
using dumpsys::TaskStat;

// A thread gets a series once it has used this many percent of a core, while there is room.
constexpr double kNotableThread = 3;
constexpr std::size_t kMostThreadSeries = 48;
constexpr Nanos kThreadLifetime = 3 * kSecond;

double jiffies_as_percent(std::int64_t jiffies, double seconds) {
  return 100 * static_cast<double>(jiffies) * to_seconds(dumpsys::kJiffy) / seconds;
}

std::int64_t cpu_time(const TaskStat& stat) { return stat.user_time + stat.system_time; }

bool went_back(const TaskStat& now, const TaskStat& before) {
  return now.user_time < before.user_time || now.system_time < before.system_time ||
         now.minor_faults < before.minor_faults || now.major_faults < before.major_faults;
}

std::optional<std::int64_t> context_switches(std::string_view status) {
  const auto voluntary = dumpsys::first_count(dumpsys::after_label(status, "voluntary_ctxt_switches:"));
  const auto forced = dumpsys::first_count(dumpsys::after_label(status, "nonvoluntary_ctxt_switches:"));
  return voluntary && forced ? std::optional(*voluntary + *forced) : std::nullopt;
}

// "main" and "RenderThread" in the app's own process, ":sync/main" in another.
std::string thread_name(const dumpsys::AppProcess& process, bool in_main, const TaskStat& thread) {
  const std::string name = thread.id == process.pid ? "main" : valid_utf8(thread.name);
  const std::size_t colon = process.name.find(':');
  return in_main ? name : process.name.substr(colon == std::string::npos ? 0 : colon) + "/" + name;
}

}  // namespace

const CpuValues::Task* CpuValues::Tasks::find(const TaskStat& stat) const {
  const auto found = by_id.find(stat.id);
  if (found == by_id.end() || found->second.stat.start_time != stat.start_time) return nullptr;
  return went_back(stat, found->second.stat) ? nullptr : &found->second;
}

void CpuValues::forget() {
  cores_.clear();
  processes_ = {};
  threads_ = {};
}

std::optional<double> CpuValues::read_frequencies(const FileSample& sample,
                                                  const std::map<int, dumpsys::CoreTimes>& online) {
  std::optional<double> sum = 0;
  const auto read_file = [&](int core, std::string_view name, std::string_view id) -> std::optional<double> {
    const auto value = dumpsys::first_count(
        content_of(sample.files, fmt::format("/sys/devices/system/cpu/cpu{}/cpufreq/{}", core, name)));
    if (value && !id.empty())
      readings_.slot(id, std::to_string(core)).set(sample.arrival, static_cast<double>(*value));
    return value;
  };
  // These show while no core has a series.
  readings_.slot("device.cpu.frequency").clear(reason::kUnsupported);
  readings_.slot("device.cpu.frequency_limit").clear(reason::kUnsupported);
  for (const auto& [core, times] : online) {
    const auto current = read_file(core, "scaling_cur_freq", "device.cpu.frequency");
    read_file(core, "scaling_max_freq", "device.cpu.frequency_limit");
    const auto top = read_file(core, "cpuinfo_max_freq", {});
    if (top) top_frequencies_[core] = *top;
    sum = sum && current && top ? std::optional(*sum + *current) : std::nullopt;
  }
  double tops = 0;
  for (const auto& [core, top] : top_frequencies_) tops += top;
  return sum && tops > 0 && !online.empty() ? std::optional(*sum / tops) : std::nullopt;
}

void CpuValues::read_cores(const FileSample& sample, const std::map<int, dumpsys::CoreTimes>& cores,
                           std::optional<double> speed) {
  if (cores.empty()) {
    const std::string_view why =
        readings_.explain(sample.arrival, "/proc/stat", content_of(sample.files, "/proc/stat"));
    for (const auto* id : {"device.cpu.cores", "device.cpu.share", "device.cpu.core_usage"})
      readings_.lack(id, why);
  } else {
    readings_.set("device.cpu.cores", sample.arrival, static_cast<double>(cores.size()));
  }
  if (!speed) readings_.lack("device.cpu.normalized");
  double all_busy = 0;
  double all_time = 0;
  for (const auto& [core, times] : cores) {
    const auto before = cores_.find(core);
    if (before == cores_.end()) continue;
    const auto busy = static_cast<double>(times.busy - before->second.busy);
    const auto idle = static_cast<double>(times.idle - before->second.idle);
    // A core's times can step back when it has been offline.
    if (busy < 0 || idle < 0 || busy + idle == 0) continue;
    readings_.slot("device.cpu.core_usage", std::to_string(core))
        .set(sample.arrival, 100 * busy / (busy + idle), busy + idle);
    all_busy += busy;
    all_time += busy + idle;
  }
  cores_ = cores;
  if (all_time == 0) return;
  const double share = 100 * all_busy / all_time;
  readings_.slot("device.cpu.share").set(sample.arrival, share, all_time);
  if (speed) readings_.slot("device.cpu.normalized").set(sample.arrival, share * *speed, all_time);
}

// A process counts from its second sample, so that one which comes or goes makes no step in the sum.
std::optional<double> CpuValues::read_processes(const FileSample& sample) {
  const Tasks before = std::exchange(processes_, Tasks{sample.uptime, {}});
  const double seconds = to_seconds(sample.uptime - before.uptime);
  TaskStat sum;
  std::map<std::string, double> usage;
  bool whole = seconds > 0;
  for (const dumpsys::AppProcess& process : app_.processes()) {
    const auto stat =
        dumpsys::parse_task_stat(content_of(sample.files, fmt::format("/proc/{}/stat", process.pid)));
    const Task* old = stat ? before.find(*stat) : nullptr;
    if (old == nullptr && process.pid == app_.main_pid()) whole = false;
    if (!stat) continue;
    processes_.by_id[stat->id] = {*stat, {}};
    sum.threads += stat->threads;
    if (old == nullptr || seconds <= 0) continue;
    usage[process.name] += jiffies_as_percent(cpu_time(*stat) - cpu_time(old->stat), seconds);
    sum.user_time += stat->user_time - old->stat.user_time;
    sum.system_time += stat->system_time - old->stat.system_time;
    sum.minor_faults += stat->minor_faults - old->stat.minor_faults;
    sum.major_faults += stat->major_faults - old->stat.major_faults;
  }
  if (sum.threads > 0) readings_.set("app.threads", sample.arrival, static_cast<double>(sum.threads));
  if (!whole || usage.empty()) return std::nullopt;
  const auto set = [&](std::string_view id, double value) {
    readings_.slot(id).set(sample.arrival, value, seconds);
  };
  for (const auto& [name, percent] : usage)
    readings_.slot("app.cpu.process_usage", name).set(sample.arrival, percent, seconds);
  const double total = jiffies_as_percent(cpu_time(sum), seconds);
  set("app.cpu.usage", total);
  set("app.cpu.user_time", 10 * jiffies_as_percent(sum.user_time, seconds));
  set("app.cpu.system_time", 10 * jiffies_as_percent(sum.system_time, seconds));
  set("app.memory.fault_rate", static_cast<double>(sum.minor_faults + sum.major_faults) / seconds);
  set("app.memory.page_in_rate", static_cast<double>(sum.major_faults) / seconds);
  return total;
}

std::optional<double> CpuValues::read(const FileSample& sample) {
  const auto cores = dumpsys::parse_core_times(content_of(sample.files, "/proc/stat"));
  const std::optional<double> speed = read_frequencies(sample, cores);
  read_cores(sample, cores, speed);
  const double seconds = to_seconds(sample.uptime - processes_.uptime);
  const std::optional<double> usage = read_processes(sample);
  if (cores.empty()) readings_.lack("app.cpu.share");
  if (!speed) readings_.lack("app.cpu.normalized");
  if (!usage || cores.empty()) return usage;
  const double share = *usage / static_cast<double>(cores.size());
  readings_.slot("app.cpu.share").set(sample.arrival, share, seconds);
  if (speed) readings_.slot("app.cpu.normalized").set(sample.arrival, share * *speed, seconds);
  return usage;
}

void CpuValues::publish_threads(Nanos arrival, double seconds, const std::map<std::string, double>& usage) {
  double others = 0;
  for (const auto& [name, percent] : usage) {
    if (name == "main" || (percent >= kNotableThread && named_threads_.size() < kMostThreadSeries))
      named_threads_.insert(name);
    if (named_threads_.contains(name)) {
      readings_.slot("app.cpu.thread_usage", name, kThreadLifetime).set(arrival, percent, seconds);
    } else {
      others += percent;
    }
  }
  readings_.slot("app.cpu.thread_usage", "(others)", kThreadLifetime).set(arrival, others, seconds);
}

// Threads of one name are added up.
void CpuValues::read_threads(const FileSample& sample) {
  const Tasks before = std::exchange(threads_, Tasks{sample.uptime, {}});
  const double seconds = to_seconds(sample.uptime - before.uptime);
  std::map<std::string, double> usage;
  std::optional<double> switches;
  for (const dumpsys::AppProcess& process : app_.processes()) {
    const std::string folder = fmt::format("/proc/{}/task/", process.pid);
    for (auto file = sample.files.lower_bound(folder);
         file != sample.files.end() && file->first.starts_with(folder); ++file) {
      const auto stat =
          file->first.ends_with("/stat") ? dumpsys::parse_task_stat(file->second) : std::nullopt;
      if (!stat) continue;
      const Task& task =
          threads_.by_id[stat->id] = {*stat, context_switches(content_of(sample.files, file->first + "us"))};
      const Task* old = before.find(*stat);
      if (old == nullptr || seconds <= 0) continue;
      usage[thread_name(process, process.pid == app_.main_pid(), *stat)] +=
          jiffies_as_percent(cpu_time(*stat) - cpu_time(old->stat), seconds);
      if (old->switches && task.switches >= old->switches)
        switches = switches.value_or(0) + static_cast<double>(*task.switches - *old->switches);
    }
  }
  if (!usage.empty()) publish_threads(sample.arrival, seconds, usage);
  if (switches)
    readings_.slot("app.cpu.context_switch_rate").set(sample.arrival, *switches / seconds, seconds);
}

}  // namespace frameowl::metrics::android
