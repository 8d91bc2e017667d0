#pragma once

#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "devices/android/adb/shell.h"
#include "import/dumpsys/app_reports.h"
#include "import/dumpsys/app_status.h"

// Finding an app on the phone, starting it, and hearing how it ended.
namespace frameowl::devices::android {

// The one in front. A car, or a phone's second space, does not run its apps as user 0.
int current_user(Shell& shell);

// The ids that `pm list packages` gives with that option or part of a name.
std::vector<std::string> list_packages(Shell& shell, int user, const std::string& filter);

// With the uid that it has for the current user. Throws if it is not installed.
dumpsys::Package find_package(Shell& shell, const std::string& name);

// Ends the app if it runs, and returns the activity that starts it. Throws if there is none.
std::string ready_to_launch(Shell& shell, const std::string& name);
void launch(Shell& shell, const std::string& activity);

// What keeps two runs from being alike, for Capture::conditions.
std::map<std::string, std::string> conditions_of(const dumpsys::Package& package);

// The app's crashes, ANRs, memory kills and launches, each told once, also across a lost link.
class EventLog {
 public:
  static constexpr const char* kCommand =
      "logcat -d -b events -v threadtime -s am_crash am_anr killinfo wm_activity_launch_time "
      "am_activity_launch_time";

  // Whether a line of that command tells of the app, and no earlier call was given it.
  bool is_news(std::string_view line, const dumpsys::Package& package) {
    return (dumpsys::parse_app_event(line, package) || dumpsys::parse_launch_time(line, package.name)) &&
           seen_.emplace(line).second;
  }

 private:
  std::set<std::string, std::less<>> seen_;
};

}  // namespace frameowl::devices::android
