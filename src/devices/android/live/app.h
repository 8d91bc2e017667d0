#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "devices/android/adb/shell.h"
#include "import/dumpsys/app_status.h"

// Finding an app on the phone, starting it, and hearing how it ended.
namespace frameowl::devices::android {

// The one in front. A car, or a phone's second space, does not run its apps as user 0.
int current_user(Shell& shell);

// The ids that `pm list packages` gives with that option or part of a name.
std::vector<std::string> list_packages(Shell& shell, int user, const std::string& filter);

// With the uid that it has for the current user. Throws if it is not installed.
dumpsys::Package find_package(Shell& shell, const std::string& name);

// Ends it first, if it runs.
void launch(Shell& shell, const std::string& name);

// The app's crashes, ANRs and memory kills, each told once, also across a lost link.
class EventLog {
 public:
  static constexpr const char* kCommand = "logcat -d -b events -v threadtime -s am_crash am_anr killinfo";

  // Whether a line of that command tells of the app, and no earlier call was given it.
  bool is_news(std::string_view line, const dumpsys::Package& package) {
    return dumpsys::parse_app_event(line, package) && seen_.emplace(line).second;
  }

 private:
  std::set<std::string, std::less<>> seen_;
};

}  // namespace frameowl::devices::android
