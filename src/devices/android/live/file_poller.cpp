#include "devices/android/live/file_poller.h"

#include <fmt/core.h>

#include "base/text.h"
#include "import/dumpsys/kernel_files.h"
#include "model/live/android_events.h"

namespace frameowl::devices::android {
namespace {

// Each line comes with its file's name. Without -a, grep first reads each file to see whether it is text. A
// thread whose name was cut inside a character then is not, and Adreno's gpubusy has been reset by that read.
constexpr std::string_view kReadFiles = "grep -a . /proc/uptime";
constexpr std::string_view kReadThreads = "grep -aE '^[0-9]|ctxt_switches' /proc/uptime";

// Two of vmstat's 150 lines are needed.
bool is_worth_keeping(std::string_view line) {
  return !take_prefix(line, dumpsys::kDiskFile) || line.starts_with(":pgpg");
}

// The priority alone stays as it is when the screen goes off.
std::string standing_in(const Reply& files) {
  if (!contains(files.output.out, "/cpuset:")) return {};
  return keeping_lines(files,
                       [](std::string_view line) {
                         return contains(line, "/cpuset:") || contains(line, "/oom_score_adj:");
                       })
      .output.out;
}

// Of each group, one is enough.
std::vector<std::vector<std::string_view>> wanted_files(const Target& target) {
  std::vector<std::vector<std::string_view>> groups;
  if (target.wants({"device.cpu.", "app.cpu.share", "app.cpu.normalized"})) groups.push_back({"/proc/stat"});
  if (target.wants({"device.cpu.frequency", "device.cpu.normalized", "app.cpu.normalized"})) {
    groups.push_back({"/sys/devices/system/cpu/cpu[0-9]*/cpufreq/scaling_cur_freq"});
    groups.push_back({"/sys/devices/system/cpu/cpu[0-9]*/cpufreq/cpuinfo_max_freq"});
  }
  if (target.wants({"device.cpu.frequency_limit"}))
    groups.push_back({"/sys/devices/system/cpu/cpu[0-9]*/cpufreq/scaling_max_freq"});
  if (target.wants({"device.memory."})) groups.push_back({"/proc/meminfo"});
  if (target.wants({"device.disk."})) groups.push_back({dumpsys::kDiskFile});
  if (target.wants({"device.network."})) groups.push_back({"/proc/net/dev"});
  if (target.wants({"device.gpu.utilization"}))
    groups.emplace_back(std::begin(dumpsys::kGpuLoadFiles), std::end(dumpsys::kGpuLoadFiles));
  if (target.wants({"device.gpu.frequency"}))
    groups.emplace_back(std::begin(dumpsys::kGpuClockFiles), std::end(dumpsys::kGpuClockFiles));
  if (target.wants({"device.battery.current", "device.battery.power", "frame.energy"})) {
    groups.push_back({dumpsys::kCurrentFile});
    groups.push_back({dumpsys::kVoltageFile});
  }
  return groups;
}

}  // namespace

// Each denied read writes to the phone's log, so it is tried once only.
std::vector<std::string> readable_files(const Target& target, Shell& shell) {
  std::vector<std::string> readable;
  for (const auto& group : wanted_files(target)) {
    for (const std::string_view path : group) {
      if (shell.run(fmt::format("cat {}", path)).out.empty()) continue;
      readable.emplace_back(path);
      break;
    }
  }
  return readable;
}

void poll_files(Target& target, Shell& shell, const std::vector<std::string>& device_files) {
  const std::vector<dumpsys::AppProcess> processes = target.processes();
  const bool wants_status =
      target.wants({"app.memory.resident", "app.memory.virtual", "app.memory.anonymous", "app.memory.swap"});
  std::string command(kReadFiles);
  RawValue pids = RawValue::array();
  for (const dumpsys::AppProcess& process : processes) {
    pids.push(process.pid);
    command += fmt::format(" /proc/{}/stat", process.pid);
    if (process.name != target.package().name) continue;
    command += fmt::format(" /proc/{0}/oom_score_adj /proc/{0}/cpuset", process.pid);
    if (wants_status) command += fmt::format(" /proc/{}/status", process.pid);
  }
  for (const std::string& path : device_files) command += " " + path;
  // With a single file, grep would leave out its name.
  const Reply reply = keeping_lines(target.ask(shell, command + " /dev/null"), is_worth_keeping);
  target.send(android_events::kKernelFiles, reply, RawValue::dictionary({{"pids", pids}}));
  target.set_standing(standing_in(reply));
  for (const dumpsys::AppProcess& process : processes) {
    if (reply.output.err.find(fmt::format("/proc/{}/stat: No such", process.pid)) != std::string::npos)
      target.note_change();
  }
}

void poll_threads(Target& target, Shell& shell) {
  std::string files;
  for (const dumpsys::AppProcess& process : target.processes()) {
    if (target.wants({"app.cpu.thread_usage", "app.cpu.context_switch_rate"}))
      files += fmt::format(" /proc/{}/task/*/stat", process.pid);
    if (target.wants({"app.cpu.context_switch_rate"}))
      files += fmt::format(" /proc/{}/task/*/status", process.pid);
  }
  if (files.empty()) return;
  // The uptime and a stat begin with a digit; of a status, two lines are needed.
  target.send(android_events::kThreadFiles, target.ask(shell, std::string(kReadThreads) + files));
}

}  // namespace frameowl::devices::android
