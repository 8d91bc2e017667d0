#include <set>

#include "sim/ios/instruments/service.h"

namespace frameowl::sim {
namespace {

constexpr const char* kBundlePath =
    "/var/containers/Bundle/Application/5EED0000-0000-4000-8000-00000000000A/Owl.app";
constexpr Nanos kNotificationDelay = 20 * kMillisecond;

RawValue process(Iphone& phone, int pid, std::string_view name, const std::string& path, Nanos started) {
  return RawValue::dictionary({{"pid", pid},
                               {"name", name},
                               {"realAppName", path},
                               {"isApplication", path.find("/containers/") != std::string::npos},
                               {"startDate", RawValue::date(phone.unix_seconds(started))}});
}

RawValue running_processes(Iphone& phone) {
  const Nanos boot = -4000 * kSecond;
  RawValue springboard = process(phone, kSpringBoardPid, "SpringBoard",
                                 "/System/Library/CoreServices/SpringBoard.app/SpringBoard", boot);
  springboard.add("foregroundRunning", true);
  RawValue list = RawValue::array(
      {process(phone, 1, "launchd", "/sbin/launchd", boot), springboard,
       process(phone, 700, "OwlWidget",
               std::string("/private") + kBundlePath + "/PlugIns/OwlWidget.appex/OwlWidget", boot)});
  const Phase now = phone.app().at(phone.now());
  if (!now.app_alive()) return list;
  RawValue app =
      process(phone, now.pid, kAppName, std::string("/private") + kBundlePath + "/Owl", now.launched);
  if (now.state == AppState::kForeground) app.add("foregroundRunning", true);
  if (phone.version().release >= 15) app.add("bundleIdentifier", kAppId);
  list.push(app);
  return list;
}

bool is_on(const RawValue& flag) { return flag.is_true() || flag.integer().value_or(0) != 0; }

RawValue launch(Service& service, const RawValue& arguments) {
  if (arguments.at(1).text() != kAppId) {
    return Service::error("The request to open \"" + arguments.at(1).text() +
                          "\" failed: it is not installed.");
  }
  if (service.phone().is("slow-launch") && service.phone().memory()->refused_launches++ == 0) {
    return Service::error("Request to launch com.example.owl failed.", 2,
                          "com.apple.dt.deviceprocesscontrolservice");
  }
  const auto flag = [&](const char* key) { return is_on(arguments.at(4)[key]); };
  const Nanos now = service.phone().now();
  if (flag("KillExisting") && service.app().at(now).app_alive())
    service.app().set_state(now, AppState::kStopped);
  service.app().set_state(now, flag("StartSuspendedKey") ? AppState::kSuspended : AppState::kForeground);
  return service.app().at(now).pid;
}

void send_signal(Service& service, std::int64_t signal, const RawValue& pid) {
  const Nanos now = service.phone().now();
  const Phase phase = service.app().at(now);
  if (!phase.app_alive() || pid.integer() != phase.pid) return;
  const AppState stopped_or_dead = signal == 17 ? AppState::kSuspended : AppState::kStopped;
  service.app().set_state(now, signal == 19 ? AppState::kForeground : stopped_or_dead);
}

// It tells neither the app's id, nor front from back.
RawValue newer_state_notification(const Phase& phase) {
  const char* const description = phase.state == AppState::kSuspended ? "Suspended" : "Running";
  return RawValue::dictionary({{"pid", phase.pid},
                               {"state_description", phase.app_alive() ? description : "Unknown"},
                               {"appName", kAppName},
                               {"execName", kBundlePath},
                               {"mach_absolute_time", Iphone::ticks(phase.start)}});
}

RawValue state_notification(Iphone& phone, const Phase& phase) {
  if (phone.version().release >= 18) return newer_state_notification(phase);
  constexpr std::pair<int, const char*> kStates[] = {
      {8, "Foreground Running"}, {4, "Background Running"}, {2, "Background Task Suspended"},
      {1, "Terminated"},         {1, "Terminated"},         {1, "Terminated"}};
  const auto [number, description] = kStates[static_cast<int>(phase.state)];
  return RawValue::dictionary({{"name", "SBApplicationNotificationStateChanged"},
                               {"pid", phase.pid},
                               {"state", number},
                               {"state_description", description},
                               {"elevated_state", number},
                               {"elevated_state_description", description},
                               {"displayID", kAppId},
                               {"appName", kAppName},
                               {"execName", kAppName},
                               {"mach_absolute_time", Iphone::ticks(phase.start)},
                               {"timestamp", RawValue::date(phone.unix_seconds(phase.start))}});
}

}  // namespace

void offer_device_info(Service& service) {
  Iphone& phone = service.phone();
  service.on("runningProcesses", [&](const RawValue&) { return running_processes(phone); });
  service.on("sysmonProcessAttributes", [](const RawValue&) { return process_attribute_names(); });
  service.on("sysmonSystemAttributes", [](const RawValue&) { return system_attribute_names(); });
  service.on("machTimeInfo", [&](const RawValue&) {
    const Nanos now = phone.now();
    return RawValue::array({Iphone::ticks(now), kTickNumerator, kTickDenominator,
                            Iphone::ticks(now) + kSleptTicks, phone.unix_seconds(now), "UTC"});
  });
  if (phone.version().release >= 18) {
    service.on("runningProcessWithPid:", [&](const RawValue& arguments) {
      const RawValue all = running_processes(phone);
      for (const RawValue& one : all.items()) {
        if (one["pid"].integer() == arguments.at(0).integer()) return one;
      }
      return RawValue();
    });
  }
  service.on("hardwareInformation", [](const RawValue&) {
    return RawValue::dictionary({{"numberOfCpus", kCores},
                                 {"numberOfPhysicalCpus", kCores},
                                 {"hwCPUtype", 16777228},
                                 {"hwCPUsubtype", 2}});
  });
}

void offer_app_listing(Service& service) {
  service.on("installedApplicationsMatching:registerUpdateToken:", [](const RawValue&) {
    const auto app = [](std::string_view id, std::string_view name, const std::string& path,
                        const char* type) {
      return RawValue::dictionary({{"CFBundleIdentifier", id},
                                   {"DisplayName", name},
                                   {"BundlePath", path},
                                   {"Version", "1.0"},
                                   {"Type", type},
                                   {"Restricted", 0}});
    };
    return RawValue::array(
        {app("com.apple.Preferences", "Settings", "/Applications/Preferences.app", "System"),
         app("com.example.owl.widget", "OwlWidget", std::string(kBundlePath) + "/PlugIns/OwlWidget.appex",
             "PluginKit"),
         app(kAppId, kAppName, kBundlePath, "User")});
  });
}

void offer_process_control(Service& service) {
  service.on("launchSuspendedProcessWithDevicePath:bundleIdentifier:environment:arguments:options:",
             [&](const RawValue& arguments) { return launch(service, arguments); });
  service.when("killPid:", [&](const RawValue& arguments) { send_signal(service, 9, arguments.at(0)); });
  service.when("sendSignal:toPid:", [&](const RawValue& arguments) {
    send_signal(service, arguments.at(0).integer().value_or(0), arguments.at(1));
  });
  const auto observed = std::make_shared<std::set<std::int64_t>>();
  service.when("startObservingPid:", [&service, observed](const RawValue& arguments) {
    const bool is_first = observed->empty();
    observed->insert(arguments.at(0).integer().value_or(0));
    if (!is_first) return;
    service.every(kNotificationDelay, [&service, observed](Interval window) {
      for (const Phase& change : service.app().state_changes(window)) {
        if (change.app_alive() || !observed->contains(change.pid)) continue;
        service.push_call("processWithPID:terminatedWithExitCode:orCrashingSignal:",
                          {change.pid, RawValue(),
                           change.state == AppState::kCrashed       ? 11
                           : change.state == AppState::kOutOfMemory ? 9
                                                                    : 15});
      }
    });
  });
}

void offer_app_state(Service& service) {
  // A release kernel sends no such warning before it kills an app.
  service.when("setMemoryNotificationsEnabled:", [](const RawValue&) {});
  service.when("setApplicationStateNotificationsEnabled:", [&service](const RawValue& arguments) {
    if (!is_on(arguments.at(0))) return service.stop();
    const auto notify = [&service](const Phase& phase) {
      service.push_call("applicationStateNotification:", {state_notification(service.phone(), phase)});
    };
    service.every(kNotificationDelay, [&service, notify](Interval window) {
      for (const Phase& change : service.app().state_changes(window)) notify(change);
    });
    // Newer systems begin with the state of what is running.
    const Phase now = service.app().at(service.unsampled().start);
    if (service.phone().version().release >= 15 && now.app_alive()) notify(now);
  });
}

}  // namespace frameowl::sim
