#pragma once

#include <algorithm>
#include <string_view>

#include "base/units.h"

// The sources of an Android phone's raw events. An event's selector is the command that was run. Its value
// has "asked", the host's time when the command was sent, and "text" and "error", what the phone wrote to its
// standard output and error. Only lines about other apps are left out.
namespace frameowl::android_events {

// The selector is kConnected, with the app's "uid", or kDisconnected, with the cause as "error".
constexpr std::string_view kLink = "android.link";
constexpr std::string_view kConnected = "connected";
constexpr std::string_view kDisconnected = "disconnected";
// Also "layer", which is empty while the app has none that has drawn, and "read", when the answer came.
constexpr std::string_view kLatency = "android.latency";
// It comes before a window's latency dump that has a new interval of more than kLongInterval, the least that
// can be a jank.
constexpr Nanos kLongInterval = kSecond / 24;
constexpr std::string_view kFramestats = "android.framestats";
// Files of /proc and /sys. Also "pids", the processes whose files were asked for.
constexpr std::string_view kKernelFiles = "android.files";
constexpr std::string_view kThreadFiles = "android.threads";
constexpr std::string_view kProcesses = "android.processes";
constexpr std::string_view kActivity = "android.activity";
// The app's lines that no earlier event held.
constexpr std::string_view kLog = "android.log";
// Has "dumps" in place of its own text: each process's "name" and "text".
constexpr std::string_view kMeminfo = "android.meminfo";
constexpr std::string_view kGpuMemory = "android.gpumem";
constexpr std::string_view kBattery = "android.battery";
constexpr std::string_view kThermal = "android.thermal";
// The first line is /proc/uptime.
constexpr std::string_view kTraffic = "android.traffic";

// How often the dumps from kProcesses on are taken, at most.
constexpr Nanos kDumpPeriod = 5 * kSecond;
// Meminfo runs for at most a tenth of the time, however long the last one took.
constexpr Nanos meminfo_period(Nanos last_cost) { return 10 * std::max(kSecond, last_cost); }

}  // namespace frameowl::android_events
