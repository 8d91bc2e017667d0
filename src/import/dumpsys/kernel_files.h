#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "base/units.h"

// Files of /proc and /sys.
namespace frameowl::dumpsys {

// The unit of every CPU time in /proc.
constexpr Nanos kJiffy = 10 * kMillisecond;

// The places of what has no standard one, best first. A phone lets the shell read one of each, or none.
constexpr std::string_view kGpuLoadFiles[] = {"/sys/class/kgsl/kgsl-3d0/gpubusy",
                                              "/sys/class/kgsl/kgsl-3d0/gpu_busy_percentage",
                                              "/sys/kernel/gpu/gpu_busy",
                                              "/sys/class/misc/mali0/device/utilization",
                                              "/sys/class/misc/mali0/device/utilisation",
                                              "/sys/module/ged/parameters/gpu_loading"};
constexpr std::string_view kGpuClockFiles[] = {
    "/sys/class/kgsl/kgsl-3d0/gpuclk", "/sys/class/kgsl/kgsl-3d0/devfreq/cur_freq",
    "/sys/kernel/gpu/gpu_clock", "/sys/class/misc/mali0/device/cur_freq",
    "/sys/class/misc/mali0/device/clock"};
// Its pgpgin and pgpgout count KiB. The shell may not read it on Android 9 and 10.
constexpr std::string_view kDiskFile = "/proc/vmstat";
constexpr std::string_view kCurrentFile = "/sys/class/power_supply/battery/current_now";
constexpr std::string_view kVoltageFile = "/sys/class/power_supply/battery/voltage_now";

using Files = std::map<std::string, std::string, std::less<>>;

// Each file's content by its path, from the PATH:LINE lines of `grep . FILE...`.
Files split_files(std::string_view text);

// Empty for a file that was not read.
std::string_view content_of(const Files& files, std::string_view path);

// /proc/uptime. This clock goes on while the phone sleeps.
std::optional<Nanos> parse_uptime(std::string_view text);

struct CoreTimes {
  std::int64_t busy = 0;
  // With the time spent waiting for storage.
  std::int64_t idle = 0;
};

// /proc/stat, by core. A core that is offline is not there.
std::map<int, CoreTimes> parse_core_times(std::string_view text);

// Times are in jiffies.
struct TaskStat {
  std::int64_t id = 0;
  std::string name;
  // It has ended, and its parent has not noticed yet.
  bool dead = false;
  std::int64_t minor_faults = 0;
  std::int64_t major_faults = 0;
  std::int64_t user_time = 0;
  std::int64_t system_time = 0;
  std::int64_t threads = 0;
  // Since the phone started. With the id, it tells one task from any other.
  std::int64_t start_time = 0;
};

// /proc/PID/stat or /proc/PID/task/TID/stat.
std::optional<TaskStat> parse_task_stat(std::string_view text);

// "BUSY TOTAL" of Adreno's gpubusy, or "N %" or "N" of the other drivers.
std::optional<double> parse_gpu_percent(std::string_view text);

// Drivers give Hz, kHz or MHz; no two of their ranges meet.
std::optional<double> parse_gpu_kilohertz(std::string_view text);

}  // namespace frameowl::dumpsys
