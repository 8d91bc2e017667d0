#pragma once

#include <functional>
#include <string>
#include <vector>

#include "sim/android/parts.h"

// What a simulated phone tells of its app, in each Android version's layout.
namespace frameowl::sim::android {

// The share of the app's CPU time and memory that falls to its second process.
constexpr double kChildCpuShare = 0.2;
constexpr double kChildMemoryShare = 0.1;
constexpr int kLaunchMs = 412;
constexpr int kCores = 8;
// What the rest of the phone takes of each core.
constexpr double kSystemLoad = 0.05;
constexpr double kBatteryVolts = 3.9;

struct AppProcess {
  int pid = 0;
  std::string name;
  double cpu_share = 0;
  double memory_share = 0;
};

// The main one first; none while the app is not running.
std::vector<AppProcess> app_processes(const Phase& phase);

// Each is given the words after the service's name.
using Arguments = std::vector<std::string>;
std::string dump_surface_flinger(Phone& phone, const Arguments& arguments);
std::string dump_gfxinfo(Phone& phone, const Arguments& arguments);
std::string dump_meminfo(Phone& phone, const Arguments& arguments);

// The summary of gfxinfo.
std::string frame_totals(Phone& phone, Nanos since);
// Gives the answer of graphicsstats.
std::function<std::string()> graphics_stats_of(Phone& phone);

// What that program does to a real phone of that version, beyond using a CPU; empty if nothing.
std::string_view harm_of(int version, const std::vector<std::string>& words);

// The first lines of meminfo and gfxinfo.
std::string uptime_heading(const Phone& phone, std::string_view title);

// Into the battery; negative while it drains.
double battery_milliamps(Phone& phone);

}  // namespace frameowl::sim::android
