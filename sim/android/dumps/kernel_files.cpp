#include <fmt/core.h>

#include <algorithm>
#include <cerrno>
#include <cmath>
#include <functional>
#include <map>

#include "sim/android/dumps/dumps.h"

namespace frameowl::sim::android {
namespace {

// Each file's content is made only when it is read.
using Files = std::map<std::string, std::function<std::string()>>;

constexpr double kJiffiesPerSecond = 100;
constexpr double kUserShare = 0.75;

std::string denied() { throw FileError(EACCES); }
std::int64_t jiffies(double seconds) { return static_cast<std::int64_t>(seconds * kJiffiesPerSecond); }

struct Thread {
  std::string_view name;
  double cpu_share;
};

// After the main thread, which has the rest. The kernel has cut the last name inside a character.
constexpr Thread kThreads[] = {{"RenderThread", 0.3}, {"Worker (io) 1", 0.2}, {"OwlDownloader\xE4\xB8", 0}};
constexpr double kMainThreadShare = 0.5;

std::string task_stat(int id, std::string_view name, double cpu_seconds, Nanos launched) {
  return fmt::format(
      "{} ({}) S 536 536 0 0 -1 1077952832 {} 0 {} 0 {} {} 0 0 10 -10 {} 0 {} 15032385536 60983 "
      "18446744073709551615 1 1 0 0 0 0 4612 1 1073776376 0 0 0 17 3 0 0 0 0 0 0 0 0 0 0 0 0 0\n",
      id, name, std::llround(cpu_seconds * 1000), std::llround(cpu_seconds * 10),
      jiffies(cpu_seconds * kUserShare), jiffies(cpu_seconds * (1 - kUserShare)), std::size(kThreads) + 1,
      jiffies(to_seconds(kBoottimeAtStart + launched)));
}

std::string task_status(std::string_view name, double kilobytes, double cpu_seconds) {
  return fmt::format(
      "Name:\t{}\nState:\tS (sleeping)\nVmSize:\t14680064 kB\nVmRSS:\t{:8.0f} kB\nRssAnon:\t{:8.0f} kB\n"
      "VmSwap:\t{:8.0f} kB\nvoluntary_ctxt_switches:\t{:.0f}\nnonvoluntary_ctxt_switches:\t{:.0f}\n",
      name, kilobytes * 1.5, kilobytes * 0.6, kilobytes * 0.02, cpu_seconds * 1500, cpu_seconds * 500);
}

void add_process(Phone& phone, Nanos now, const AppProcess& process, Files& files) {
  const Nanos launched = phone.app().at(now).launched;
  const Usage usage = phone.app().usage({launched, now});
  const double cpu = (usage.cpu_seconds - usage.game_seconds) * process.cpu_share;
  const double game = process.name == kAppId ? usage.game_seconds : 0;
  const double kilobytes = phone.app().memory_bytes(now) * process.memory_share / 1024;
  const auto add_task = [&](const std::string& folder, int id, const std::string& name, double seconds) {
    files[folder + "/stat"] = [=] { return task_stat(id, name, seconds, launched); };
    files[folder + "/status"] = [=] { return task_status(name, kilobytes, seconds); };
  };
  const std::string folder = fmt::format("/proc/{}", process.pid);
  // The kernel keeps 15 bytes of a name, and Android gives it the last ones.
  const std::string name =
      process.name.substr(process.name.size() - std::min<std::size_t>(process.name.size(), 15));
  add_task(folder, process.pid, name, cpu + game);
  if (game > 0)
    add_task(fmt::format("{}/task/{}", folder, process.pid + 500), process.pid + 500, "GameThread", game);
  add_task(fmt::format("{}/task/{}", folder, process.pid), process.pid, name, cpu * kMainThreadShare);
  for (int id = process.pid; const Thread& thread : kThreads) {
    id += 1000;
    add_task(fmt::format("{}/task/{}", folder, id), id, std::string(thread.name), cpu * thread.cpu_share);
  }
  files[folder + "/cmdline"] = [=] { return process.name + '\0'; };
  const bool in_front = phone.app().at(now).state == AppState::kForeground;
  const bool is_seen = in_front && !phone.is("screen-off");
  files[folder + "/oom_score_adj"] = [=] { return std::string(in_front ? "0\n" : "700\n"); };
  files[folder + "/cpuset"] = [=] { return std::string(is_seen ? "/top-app\n" : "/background\n"); };
  files[folder + "/io"] = denied;
}

std::string core_times(Phone& phone, Nanos now) {
  const double seconds = to_seconds(kBoottimeAtStart + now);
  const double busy = seconds * kSystemLoad + phone.app().usage({0, now}).cpu_seconds / kCores;
  const auto row = [&](const std::string& name, int cores) {
    const std::int64_t user = jiffies(busy * kUserShare);
    return fmt::format("{} {} 0 {} {} 0 0 0 0 0 0\n", name, cores * user, cores * (jiffies(busy) - user),
                       cores * (jiffies(seconds) - jiffies(busy)));
  };
  std::string text = row("cpu ", kCores);
  for (int core = 0; core < kCores; ++core) text += row(fmt::format("cpu{}", core), 1);
  return text + "ctxt 59016833\nbtime 1783912548\n";
}

std::string interfaces(std::int64_t bytes) {
  const auto row = [](std::string_view name, std::int64_t count) {
    return fmt::format(
        "{:>6}: {:7} {:7}    0    0    0     0          0         0 {:8} {:7}    0    0    0     0       0   "
        "       0\n",
        name, count, count / 1400, count / 4, count / 5600);
  };
  return "Inter-|   Receive                                                |  Transmit\n"
         " face |bytes    packets errs drop fifo frame compressed multicast|bytes    packets errs drop fifo "
         "colls carrier compressed\n" +
         row("lo", 3 * bytes) + row("wlan0", bytes) + row("tun0", bytes);
}

std::string traffic_by_uid(std::int64_t bytes) {
  return fmt::format(
      "idx iface acct_tag_hex uid_tag_int cnt_set rx_bytes rx_packets tx_bytes tx_packets\n"
      "2 wlan0 0x0 1000 0 5749 11 1652 12\n3 wlan0 0x0 {0} 0 0 0 0 0\n4 wlan0 0x0 {0} 1 {1} 9 {2} 9\n"
      "5 wlan0 0x40100000000 {0} 1 {1} 9 {2} 9\n",
      kAppUid, bytes, bytes / 4);
}

Files proc_files(Phone& phone) {
  const Nanos now = phone.now();
  const auto traffic = [&phone, now] { return std::llround(phone.app().usage({0, now}).network_bytes); };
  Files files;
  files["/proc/uptime"] = [now] {
    return fmt::format("{:.2f} 41870.11\n", to_seconds(kBoottimeAtStart + now));
  };
  files["/proc/stat"] = [&phone, now] { return core_times(phone, now); };
  files["/proc/meminfo"] = [&phone, now] {
    return fmt::format(
        "MemTotal:        7864320 kB\nMemFree:          262144 kB\nMemAvailable:   {:8.0f} kB\n"
        "Cached:          2097152 kB\nSwapCached:        78820 kB\nSwapTotal:       2097152 kB\n"
        "SwapFree:        1572864 kB\n",
        4194304 - std::min(phone.app().memory_bytes(now) / 1024, 4e6));
  };
  files["/proc/vmstat"] = [&phone, now] {
    if (phone.version() == 9 || phone.version() == 10) return denied();
    const double kilobytes = phone.app().usage({0, now}).disk_bytes / 1024;
    return fmt::format("nr_free_pages 65536\npgpgin {:.0f}\npgpgout {:.0f}\npgpgoutclean 7\n", kilobytes,
                       kilobytes / 4);
  };
  files["/proc/net/dev"] = [traffic] { return interfaces(traffic()); };
  if (phone.version() <= 9)
    files["/proc/net/xt_qtaguid/stats"] = [traffic] { return traffic_by_uid(traffic()); };
  for (const AppProcess& process : app_processes(phone.app().at(now)))
    add_process(phone, now, process, files);
  for (const auto& job : phone.jobs()) {
    files[fmt::format("/proc/{}/cmdline", job->pid)] = [job] {
      std::string line;
      for (const std::string& word : job->words) line += word + '\0';
      return line;
    };
  }
  return files;
}

std::function<std::string()> number_file(std::int64_t number) {
  return [number] { return fmt::format("{}\n", number); };
}

// Four small cores and four big ones, which heat holds back.
void add_frequencies(double heat, Files& files) {
  for (int core = 0; core < kCores; ++core) {
    const std::string folder = fmt::format("/sys/devices/system/cpu/cpu{}/cpufreq/", core);
    const bool big = core >= kCores / 2;
    const int top = big ? 2'800'000 : 1'800'000;
    files[folder + "cpuinfo_max_freq"] = number_file(top);
    files[folder + "scaling_max_freq"] = number_file(big && heat >= 2 ? 1'400'000 : top);
    files[folder + "scaling_cur_freq"] = number_file(top / 2);
  }
}

// Phones differ more by vendor than by version here; each version stands for one kind.
Files sys_files(Phone& phone) {
  Files files;
  add_frequencies(phone.conditions().thermal, files);
  const Nanos end = std::max(phone.now(), kSecond);
  const double busy = phone.app().usage({end - kSecond, end}).renderer_seconds;
  const std::string battery = "/sys/class/power_supply/battery/";
  files[battery + "voltage_now"] = number_file(std::llround(kBatteryVolts * 1e6));
  if (phone.version() <= 9) {
    files["/sys/class/kgsl/kgsl-3d0/gpubusy"] = [busy] {
      return fmt::format("{:7.0f} 1000000\n", busy * 1e6);
    };
    files["/sys/class/kgsl/kgsl-3d0/gpuclk"] = number_file(585'000'000);
    // In mA, and positive while it drains.
    files[battery + "current_now"] = number_file(std::llround(-battery_milliamps(phone)));
  } else if (phone.version() <= 13) {
    files["/sys/class/kgsl/kgsl-3d0/gpubusy"] = files[battery + "current_now"] =
        files[battery + "voltage_now"] = denied;
  } else {
    files["/sys/kernel/gpu/gpu_busy"] = [busy] { return fmt::format("{:.0f} %\n", busy * 100); };
    files["/sys/kernel/gpu/gpu_clock"] = number_file(585);
    files[battery + "current_now"] = number_file(std::llround(battery_milliamps(phone) * 1000));
  }
  return files;
}

GeneratedFiles generated(Phone& phone, Files (*make)(Phone&)) {
  return {[&phone, make] {
            std::vector<std::string> paths;
            for (const auto& file : make(phone)) paths.push_back(file.first);
            return paths;
          },
          [&phone, make](const std::string& path) -> std::optional<std::string> {
            const Files files = make(phone);
            const auto found = files.find(path);
            if (found == files.end()) return std::nullopt;
            return found->second();
          }};
}

}  // namespace

void install_kernel_files(Phone& phone) {
  phone.files().generate("/proc", generated(phone, proc_files));
  phone.files().generate("/sys", generated(phone, sys_files));
}

}  // namespace frameowl::sim::android
