#include "app/phones/android_phones.h"

#include <map>

#include "app/trace/streamed_trace.h"
#include "base/text.h"
#include "devices/android/adb/faults.h"
#include "devices/android/live/app.h"
#include "devices/android/live/source.h"

namespace frameowl::phones {
namespace {

namespace android = devices::android;

using Apps = std::map<std::string, AppSummary, std::less<>>;

// A server that runs answers at once. One that hangs must not hold up the other phones.
constexpr Nanos kListingTime = 2 * kSecond;

// An updated system app is listed twice, the version in use first.
void add_versions(std::string_view dump, Apps& apps) {
  constexpr std::string_view kPackage = "Package [";
  constexpr std::string_view kVersion = "versionName=";
  auto app = apps.end();
  for (std::string_view line : lines_of(dump)) {
    line = trim_front(line);
    if (line.starts_with(kPackage))
      app = apps.find(line.substr(kPackage.size(), line.find(']') - kPackage.size()));
    if (line.starts_with(kVersion) && app != apps.end() && app->second.version.empty() &&
        !line.ends_with("=null")) {
      app->second.version = line.substr(kVersion.size());
    }
  }
}

// The process that bears the app's own name wins over those named APP:PART.
void add_processes(std::string_view table, Apps& apps) {
  for (const std::string_view line : lines_of(table)) {
    const std::vector<std::string_view> cells = words_of(line);
    const auto pid = cells.size() == 2 ? leading_number<std::int64_t>(cells[0]) : std::nullopt;
    if (!pid) continue;
    const auto app = apps.find(cells[1].substr(0, cells[1].find(':')));
    if (app != apps.end() && (!app->second.pid || cells[1] == app->first)) app->second.pid = pid;
  }
}

}  // namespace

PhoneSummary summarize(const android::Attachment& attachment, const android::PhoneFacts& facts) {
  return {
      .id = attachment.serial,
      .platform = "android",
      .name = (facts.name.empty() ? attachment.model : facts.name) + (facts.emulator ? " (emulator)" : ""),
      .os = facts.os,
      .model = facts.model,
      .connection = attachment.wifi ? "wifi" : "usb",
      .simulated = facts.simulated};
}

std::vector<std::string> AndroidPhones::attached() const {
  android::AdbOptions quick = adb_;
  quick.wait_limit.timeout = std::min(quick.wait_limit.timeout, kListingTime);
  std::vector<std::string> ids;
  for (const android::Attachment& attachment : android::list_phones(quick)) ids.push_back(attachment.serial);
  return ids;
}

PhoneSummary AndroidPhones::describe(const std::string& id) const {
  android::Attachment attachment{id};
  try {
    attachment = phone(id).attachment();
    return summarize(attachment, android::read_facts(phone(id)));
  } catch (const LinkError& error) {
    PhoneSummary summary = summarize(attachment, {});
    summary.problem = to_problem(error);
    return summary;
  }
}

AppList AndroidPhones::apps(const std::string& id) const {
  AppList list{summarize(phone(id).attachment(), android::read_facts(phone(id)))};
  android::Shell shell(phone(id));
  const int user = android::current_user(shell);
  Apps found;
  for (const bool system : {true, false}) {
    for (const std::string& app : android::list_packages(shell, user, system ? "-s" : "-3"))
      found[app] = {.id = app, .system = system};
  }
  add_versions(shell.run(R"(dumpsys package packages | grep -E 'Package \[|versionName=')").out, found);
  add_processes(shell.run("ps -A -o PID,NAME").out, found);
  const std::string resumed = shell.run("dumpsys activity activities | grep ResumedActivity").out;
  for (auto& [name, app] : found) {
    app.foreground = dumpsys::is_resumed(resumed, name);
    list.apps.push_back(std::move(app));
  }
  return list;
}

std::unique_ptr<devices::LiveSource> AndroidPhones::live_source(const std::string& id,
                                                                const devices::LiveOptions& options) const {
  return devices::android::make_live_source(phone(id), options);
}

std::unique_ptr<devices::TraceSource> AndroidPhones::trace_source(const std::string& id,
                                                                  const devices::LiveOptions& options,
                                                                  devices::LiveSource& /*live*/) const {
  return tracing::stream_trace(tracing::Target::reach(*this, id, options.app_id), options.clock);
}

}  // namespace frameowl::phones
