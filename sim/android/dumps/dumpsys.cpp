#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "sim/android/dumps/dumps.h"

namespace frameowl::sim::android {
namespace {

constexpr double kBatteryJoules = 4.5 * 3600 * kBatteryVolts;
constexpr Nanos kSlowDump = 1200 * kMillisecond;

std::string dump_battery(Phone& phone, const Arguments&) {
  const Conditions conditions = phone.conditions();
  const bool plugged = conditions.link == Link::kUsb;
  const double used = phone.app().usage({0, phone.now()}).battery_joules / kBatteryJoules;
  return fmt::format(
      "Current Battery Service state:\n  AC powered: false\n  USB powered: {}\n  Wireless powered: false\n{}"
      "  Max charging current: {}\n  Max charging voltage: {}\n  Charge counter: 3600000\n  status: {}\n"
      "  health: 2\n  present: true\n  level: {}\n  scale: 100\n  voltage: {}\n  temperature: {}\n"
      "  technology: Li-ion\n",
      plugged, phone.version() >= 14 ? "  Dock powered: false\n" : "", plugged ? 500'000 : 0,
      plugged ? 5'000'000 : 0, plugged ? 2 : 3, std::max(1LL, std::llround(80 - 100 * used)),
      std::llround(kBatteryVolts * 1000), std::llround(300 + 40 * conditions.thermal));
}

std::string dump_thermal(Phone& phone, const Arguments&) {
  const double heat = phone.conditions().thermal;
  const auto sensors = [](double level) {
    std::string rows;
    const auto add = [&](double value, int type, std::string_view name) {
      rows +=
          fmt::format("\tTemperature{{mValue={:.1f}, mType={}, mName={}, mStatus=0}}\n", value, type, name);
    };
    add(45 + 10 * level, 0, "BIG");
    add(40 + 10 * level, 0, "LITTLE");
    add(42 + 10 * level, 1, "G3D");
    add(32 + 4 * level, 3, "VIRTUAL-SKIN");
    add(8900, 7, "soft_ocp_gpu");
    return rows;
  };
  return fmt::format(
      "IsStatusOverride: false\nThermal Status: {}\nCached temperatures:\n{}HAL Ready: true\nHAL "
      "connection:\n"
      "\tThermalHAL 2.0 connected: yes\nCurrent temperatures from HAL:\n{}Current cooling devices from "
      "HAL:\n",
      std::llround(heat), sensors(4), sensors(heat));
}

std::string dump_package(Phone& phone, const Arguments& arguments) {
  if (!arguments.empty() && arguments[0] != kAppId && arguments[0] != "packages") {
    return fmt::format("Dexopt state:\n  Unable to find package: {}\n", arguments[0]);
  }
  const std::string_view filter = phone.is("not-compiled") ? "verify" : "speed-profile";
  return fmt::format(
      "Packages:\n  Package [{}] (5e1f0c2):\n    {}={}\n    versionCode=142 minSdk=26 targetSdk={}\n"
      "    versionName={}\n    flags=[ HAS_CODE ALLOW_CLEAR_USER_DATA ]\n\nDexopt state:\n"
      "  [{}]\n    path: /data/app/base.apk\n      {}\n",
      kAppId, phone.version() >= 14 ? "appId" : "userId", kAppUid, phone.sdk(), kAppVersion, kAppId,
      phone.version() >= 9
          ? fmt::format("arm64: [status={}] [reason=install]", filter)
          : fmt::format("arm64: base.odex[compilation_filter={}, status=kOatUpToDate]", filter));
}

std::string exit_reason(const Phase& phase) {
  if (phase.state == AppState::kStopped) return "10 (USER REQUESTED) subreason=21 (FORCE STOP) status=0";
  if (phase.state == AppState::kOutOfMemory || phase.conditions.state == "low-memory")
    return "3 (LOW_MEMORY) subreason=0 (UNKNOWN) status=0";
  return "4 (APP CRASH(EXCEPTION)) subreason=0 (UNKNOWN) status=0";
}

// The oldest is from before the phone's time 0.
std::string exit_records(Phone& phone) {
  std::string text = "ACTIVITY MANAGER PROCESS EXIT INFO (dumpsys activity exit-info)\n";
  int number = 0;
  const auto add = [&](int pid, const std::string& reason) {
    text += fmt::format(
        "        ApplicationExitInfo #{}:\n          timestamp=2026-01-01 10:13:19.079 pid={} realUid={} "
        "user=0\n"
        "          process={} reason={}\n          importance=100 pss=0.00 rss=0.00 description=null "
        "state=empty "
        "trace=null\n",
        number++, pid, phone.app_uid(), kAppId, reason);
  };
  for (Phase phase = phone.app().at(phone.now()); phase.start > 0;) {
    const Phase before = phone.app().at(phase.start - 1);
    if (before.app_alive() && !phase.app_alive()) add(before.pid, exit_reason(phase));
    phase = before;
  }
  add(990, exit_reason({.state = AppState::kCrashed}));
  return text;
}

// The app's main thread writes the part from "Local Activity" on.
std::string dump_one_activity(Phone& phone) {
  if (!phone.app().at(phone.now()).app_alive()) return "Bad activity command, or no activities match\n";
  return fmt::format("TASK 62\n  ACTIVITY {}/.MainActivity cb81697\n    {}\n", kAppId,
                     phone.is("deadlocked")
                         ? "Failure while dumping the activity: java.io.IOException: Timeout"
                         : "Local Activity 5e1f0c2 State:");
}

std::string dump_activity(Phone& phone, const Arguments& arguments) {
  const std::string part = arguments.empty() ? "" : arguments[0];
  if (part == "exit-info") return phone.version() >= 11 ? exit_records(phone) : "Bad activity command\n";
  if (part.starts_with(kAppId)) return dump_one_activity(phone);
  const bool in_front = phone.app().at(phone.now()).state == AppState::kForeground;
  const std::string app = fmt::format("ActivityRecord{{cb81697 u0 {}/.MainActivity t62}}", kAppId);
  const std::string home = "ActivityRecord{ac5f4eb u0 com.android.launcher3/.Launcher t1}";
  const std::string& top = in_front ? app : home;
  const std::string resumed =
      fmt::format("    {}{}\n", phone.version() >= 13 ? "topResumedActivity=" : "mResumedActivity: ", top);
  // The last line names the top activity even if it is not resumed.
  return fmt::format(
      "ACTIVITY MANAGER ACTIVITIES (dumpsys activity activities)\n"
      "Display #0 (activities from top to bottom):\n"
      "{}    mLastPausedActivity: {}\n\n  ResumedActivity: {}\n",
      phone.is("screen-off") ? "" : resumed, in_front ? home : app, top);
}

std::string dump_netstats(Phone& phone, const Arguments&) {
  std::string text = "Active interfaces:\n  iface=wlan0 ident=[{type=1, wifiNetworkKey=\"Owl Nest\"}]\n";
  if (phone.version() < 14) return text;
  const auto bytes = std::llround(phone.app().usage({0, phone.now()}).network_bytes);
  return text + fmt::format(
                    "BPF map status:\n  mAppUidStatsMap: OK\nBPF map content:\n  mAppUidStatsMap:\n"
                    "    uid rxBytes rxPackets txBytes txPackets\n    1000 5749 11 1652 12\n"
                    "    -253 151772 1156 2367519 1871\n    {} {} {} {} {}\n  mStatsMapA:\n",
                    phone.app_uid(), bytes, bytes / 1400, bytes / 4, bytes / 5600);
}

std::string dump_gpu(Phone& phone, const Arguments& arguments) {
  if (phone.version() < 12) return "Driver Loading Stats:\n";
  const Nanos now = phone.now();
  if (phone.version() >= 13 && std::ranges::count(arguments, "--gpuwork") > 0) {
    std::string heading =
        "GPU work information.\ngpu_id uid total_active_duration_ns total_inactive_duration_ns\n";
    // This version stands for a driver that does not count.
    if (phone.version() == 13) return heading;
    return heading + fmt::format("0 1000 {} 5\n[errors:3]0 {} {} 7\n", now / 10, phone.app_uid(),
                                 std::llround(phone.app().usage({0, now}).renderer_seconds * kSecond));
  }
  const Phase phase = phone.app().at(now);
  const auto bytes = std::llround(phone.app().memory_bytes(now) / 4);
  return fmt::format("Memory snapshot for GPU 0:\nGlobal total: {}\nProc 612 total: 40000000\n",
                     bytes + 40'000'000) +
         (phase.app_alive() ? fmt::format("Proc {} total: {}\n", phase.pid, bytes) : "");
}

struct Service {
  std::string_view name;
  int since;
  std::string (*dump)(Phone&, const Arguments&);
};

constexpr Service kServices[] = {{"SurfaceFlinger", 8, dump_surface_flinger},
                                 {"activity", 8, dump_activity},
                                 {"battery", 8, dump_battery},
                                 {"gfxinfo", 8, dump_gfxinfo},
                                 {"gpu", 10, dump_gpu},
                                 {"meminfo", 8, dump_meminfo},
                                 {"netstats", 8, dump_netstats},
                                 {"package", 8, dump_package},
                                 {"thermalservice", 10, dump_thermal}};

int dumpsys(Call& call, const std::function<std::string()>& graphics_stats) {
  const std::size_t name_at = call.words.size() > 2 && call.words[1] == "-t" ? 3 : 1;
  if (name_at >= call.words.size()) return call.fail("the simulated phone needs a service's name");
  const std::string& name = call.words[name_at];
  if ((name == "meminfo" || name == "graphicsstats") && call.phone.is("slow-dumps") && !call.sleep(kSlowDump))
    return 1;
  if (name == "graphicsstats") {
    call.out(graphics_stats());
    return 0;
  }
  for (const Service& service : kServices) {
    if (service.name != name || call.phone.version() < service.since) continue;
    call.out(service.dump(call.phone,
                          {call.words.begin() + static_cast<std::ptrdiff_t>(name_at + 1), call.words.end()}));
    return 0;
  }
  call.err(fmt::format("Can't find service: {}\n", name));
  return 0;
}

}  // namespace

std::string uptime_heading(const Phone& phone, std::string_view title) {
  const Nanos now = phone.now();
  return fmt::format("{}\nUptime: {} Realtime: {}\n\n", title, (kMonotonicAtStart + now) / kMillisecond,
                     (kBoottimeAtStart + now) / kMillisecond);
}

double battery_milliamps(Phone& phone) {
  constexpr double kChargerMilliamps = 900;
  const Nanos end = std::max(phone.now(), kSecond);
  const double drawn = phone.app().usage({end - kSecond, end}).joules / kBatteryVolts * 1000;
  return (phone.conditions().link == Link::kUsb ? kChargerMilliamps : 0) - drawn;
}

void install_dumpsys(Phone& phone) {
  phone.add_program("dumpsys",
                    [stats = graphics_stats_of(phone)](Call& call) { return dumpsys(call, stats); });
}

}  // namespace frameowl::sim::android
