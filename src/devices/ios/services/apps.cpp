#include "devices/ios/services/apps.h"

#include "devices/wire/fault.h"

namespace frameowl::devices::ios {
namespace {

// /var is a link to /private/var, and the phone names paths both ways.
std::string_view canonical(std::string_view path) {
  if (path.starts_with("/private/")) path.remove_prefix(8);
  if (path.ends_with('/')) path.remove_suffix(1);
  return path;
}

RawValue call_once(Instruments& instruments, const Service& service, const std::string& selector,
                   const DtxArguments& arguments) {
  Channel channel(instruments, service);
  RawValue reply = channel.call(selector, arguments);
  channel.close();
  return reply;
}

}  // namespace

std::vector<App> installed_apps(Instruments& instruments) {
  const RawValue reply =
      call_once(instruments, kAppListing,
                "installedApplicationsMatching:registerUpdateToken:", {RawValue::dictionary(), ""});
  if (!reply.is_list()) bad_data(say("no list of apps"));
  std::vector<App> apps;
  for (const RawValue& entry : reply.items()) {
    apps.push_back({entry["CFBundleIdentifier"].text(), entry["DisplayName"].text(), entry["Version"].text(),
                    entry["BundlePath"].text(), entry["Type"].text()});
  }
  return apps;
}

const Process* find_process(const App& app, const std::vector<Process>& processes) {
  for (const Process& process : processes) {
    const std::string_view folder =
        std::string_view(process.executable).substr(0, process.executable.rfind('/'));
    const bool matches = process.bundle_id.empty()
                             ? !app.path.empty() && canonical(folder) == canonical(app.path)
                             : process.bundle_id == app.bundle_id;
    if (matches) return &process;
  }
  return nullptr;
}

std::int64_t ProcessControl::launch(const std::string& bundle_id, const LaunchOptions& options) {
  constexpr int kAttempts = 4;
  constexpr Nanos kPause = 500 * kMillisecond;
  RawValue reply;
  for (int attempt = 1;; ++attempt) {
    try {
      reply = channel_.call(
          "launchSuspendedProcessWithDevicePath:bundleIdentifier:environment:arguments:options:",
          {"", bundle_id, RawValue::dictionary(), RawValue::array(),
           RawValue::dictionary(
               {{"StartSuspendedKey", 0}, {"KillExisting", options.kill_existing ? 1 : 0}})});
      break;
    } catch (const Refusal& refusal) {
      // Such as while the app's last process is still ending.
      const bool passes = refusal.domain == "com.apple.dt.deviceprocesscontrolservice" && refusal.code == 2;
      if (!passes || attempt == kAttempts) throw;
    }
    wait_limit_.within(attempt * kPause).sleep();
  }
  if (reply.integer().value_or(0) <= 0) bad_data(say("no pid for the launched app"));
  return *reply.integer();
}

std::string take_screenshot(Instruments& instruments) {
  std::string image = call_once(instruments, kScreenshot, "takeScreenshot", {}).bytes();
  if (image.empty()) bad_data(say("an empty screenshot"));
  return image;
}

}  // namespace frameowl::devices::ios
