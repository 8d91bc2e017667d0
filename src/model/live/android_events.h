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
// Also "layer", which is empty while the app has none that has drawn, and "read", when the answer came. The
// polls after the run's end have that moment as "until".
constexpr std::string_view kLatency = "android.latency";
// The same from FrameTimeline, on a phone that lists no layers.
constexpr std::string_view kTimeline = "android.timeline";
// In their place. The selector is kNoSource if the phone has neither, or kUnanswered if the last poll failed.
constexpr std::string_view kNoFrames = "android.noframes";
constexpr std::string_view kNoSource = "no-source";
constexpr std::string_view kUnanswered = "unanswered";
// A frame that was on the screen this long before a poll is in it.
constexpr Nanos kReportDelay = 50 * kMillisecond;
// It comes first of all, and before a window's frames that have a new interval of more than kLongInterval,
// the least that can be a jank.
constexpr Nanos kLongInterval = kSecond / 24;
constexpr std::string_view kFrameHistogram = "android.graphicsstats";
// It comes before a window's new frames, if its metrics are recorded.
constexpr std::string_view kFramestats = "android.framestats";
constexpr std::string_view kDisplayModes = "android.displays";
// After the end of a run whose last moments had no frame: a dump that the app's main thread has to write.
constexpr std::string_view kMainThread = "android.mainthread";
// Files of /proc and /sys. Also "pids", the processes whose files were asked for.
constexpr std::string_view kKernelFiles = "android.files";
constexpr std::string_view kThreadFiles = "android.threads";
constexpr std::string_view kProcesses = "android.processes";
constexpr std::string_view kActivity = "android.activity";
// The app's lines of the events log that no earlier event held.
constexpr std::string_view kLog = "android.log";
// The recorder has started the app.
constexpr std::string_view kLaunch = "android.launch";
// Why the app's main process ended, once for each.
constexpr std::string_view kExits = "android.exits";
// The app's own new lines. The last line is the phone's time of day.
constexpr std::string_view kAppLog = "android.applog";
// These have "dumps" in place of their own text: each process's "name" and "text".
constexpr std::string_view kMeminfo = "android.meminfo";
constexpr std::string_view kMeminfoBefore = "android.meminfo-before";
constexpr std::string_view kMeminfoAfter = "android.meminfo-after";
// Of other uids, one row is kept, without its numbers.
constexpr std::string_view kGpuWork = "android.gpuwork";
constexpr std::string_view kGpuMemory = "android.gpumem";
constexpr std::string_view kBattery = "android.battery";
constexpr std::string_view kThermal = "android.thermal";
// The first line is /proc/uptime.
constexpr std::string_view kTraffic = "android.traffic";

// How often the dumps from kProcesses on are taken, at most.
constexpr Nanos kDumpPeriod = 5 * kSecond;
// Meminfo runs for at most a tenth of the time, however long the last one took.
constexpr Nanos meminfo_period(Nanos last_cost) { return 10 * std::max(kSecond, last_cost); }

// The kind of the mark that the engine makes of a main thread that did not answer.
constexpr const char* kUnresponsive = "unresponsive";

}  // namespace frameowl::android_events
