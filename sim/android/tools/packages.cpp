#include <fmt/core.h>

#include <algorithm>

#include "sim/android/parts.h"

namespace frameowl::sim::android {
namespace {

struct Package {
  std::string_view name;
  int uid;
  bool system;
};

constexpr Package kPackages[] = {{"android", 1000, true},
                                 {"com.android.launcher3", 10101, true},
                                 {"com.android.settings", 1000, true},
                                 {"com.android.shell", 2000, true},
                                 {"com.android.systemui", 10102, true},
                                 {kAppId, kAppUid, false}};

bool has(const Call& call, std::string_view word) { return std::ranges::count(call.words, word) > 0; }
bool is(const Call& call, std::size_t at, std::string_view word) {
  return at < call.words.size() && call.words[at] == word;
}

int list_packages(Call& call) {
  // As on a Samsung with a Secure Folder.
  if (call.phone.version() == 13 && !has(call, "--user"))
    return call.fail("java.lang.SecurityException: Shell does not have permission to access user 150", 255);
  const bool has_filter =
      call.words.size() > (has(call, "--user") ? 5 : 3) && !call.words.back().starts_with('-');
  const std::string filter = has_filter ? call.words.back() : "";
  for (const Package& package : kPackages) {
    if (has(call, package.system ? "-3" : "-s") || package.name.find(filter) == std::string_view::npos)
      continue;
    call.out(fmt::format("package:{}{}\n", package.name,
                         has(call, "-U") ? fmt::format(" uid:{}", package.uid) : ""));
  }
  return 0;
}

// The app has two icons in the launcher.
std::string launcher_activities() {
  std::string text = "2 activities found:\n";
  for (int number = 0; const char* activity : {".MainActivity", "leakcanary.LeakLauncherActivity"}) {
    text += fmt::format("  Activity #{}:\n    priority=0 preferredOrder=0 match=0x108000\n    {}/{}\n",
                        number++, kAppId, activity);
  }
  return text;
}

int package_manager(Call& call) {
  const std::string& name = call.words.back();
  if (is(call, 1, "list") && is(call, 2, "packages")) return list_packages(call);
  if (is(call, 1, "path")) {
    if (std::ranges::count(kPackages, name, &Package::name) == 0) return 1;
    call.out(fmt::format("package:/data/app/{}-1/base.apk\n", name));
    return 0;
  }
  if (!is(call, 1, "query-activities")) return call.fail("Unknown command", 255);
  call.out(name == kAppId ? launcher_activities() : "No activities found\n");
  return 0;
}

void set_app(Call& call, AppState state) { call.phone.app().set_state(call.phone.now(), state); }

int activity_manager(Call& call) {
  if (is(call, 1, "get-current-user")) {
    call.out(fmt::format("{}\n", call.phone.user()));
    return 0;
  }
  if (is(call, 1, "force-stop")) {
    if (call.words.back() == kAppId) set_app(call, AppState::kStopped);
    return 0;
  }
  if (!is(call, 1, "start") && !is(call, 1, "start-activity")) return call.fail("Unknown command", 255);
  const auto names_app = [](const std::string& word) { return word.substr(0, word.find('/')) == kAppId; };
  call.out(fmt::format("Starting: Intent {{ cmp={} }}\n", call.words.back()));
  if (std::ranges::none_of(call.words, names_app)) {
    call.err("Error: Activity not started, unable to resolve Intent\n");
    return 1;
  }
  if (has(call, "-S")) set_app(call, AppState::kStopped);
  set_app(call, AppState::kForeground);
  if (has(call, "-W")) call.out(fmt::format("Status: ok\nActivity: {}/.MainActivity\nComplete\n", kAppId));
  return 0;
}

int monkey(Call& call) {
  if (!has(call, kAppId)) {
    call.out("** No activities found to run, monkey aborted.\n");
    return 252;
  }
  set_app(call, AppState::kForeground);
  call.out("Events injected: 1\n");
  return 0;
}

int service_command(Call& call) {
  if (call.words.size() > 1) call.words.erase(call.words.begin());
  if (is(call, 0, "package")) return package_manager(call);
  if (is(call, 0, "activity")) return activity_manager(call);
  call.err(fmt::format("cmd: Can't find service: {}\n", call.words[0]));
  return 20;
}

int input(Call& call) {
  const bool alive = call.phone.app().at(call.phone.now()).app_alive();
  if (alive && is(call, 1, "keyevent") && (is(call, 2, "3") || call.words.back().ends_with("HOME"))) {
    set_app(call, AppState::kBackground);
  }
  return 0;
}

}  // namespace

void install_packages(Phone& phone) {
  phone.add_program("pm", package_manager);
  phone.add_program("am", activity_manager);
  phone.add_program("cmd", service_command);
  phone.add_program("monkey", monkey);
  phone.add_program("input", input);
}

}  // namespace frameowl::sim::android
