#pragma once

#include "app/phones/platform.h"
#include "capture_config/android_version.h"
#include "capture_config/document.h"
#include "devices/android/adb/facts.h"
#include "devices/android/live/app.h"

namespace frameowl::tracing {

// An app on a phone that can trace it.
struct Target {
  // Throws for an iPhone, a phone that is not ready or older than Android 10, and an app that it lacks.
  static Target reach(const phones::Platform& platform, const std::string& phone_id, const std::string& app);

  // About the atrace categories of `config` that this phone does not list.
  std::vector<Message> category_warnings(const config::Node& config) const;

  devices::android::Phone phone;
  devices::android::PhoneFacts facts;
  config::AndroidVersion android;
  std::string app;
  dumpsys::Package package;
};

// Tells of the app's crashes from its construction on.
class CrashWatch {
 public:
  CrashWatch(const Target& target, devices::android::Shell& shell);

  std::vector<std::string> failures(devices::android::Shell& shell);
  // Of the first activity that the last call of failures() found to have been started.
  std::optional<Nanos> launch_time() const { return launch_time_; }

 private:
  dumpsys::Package package_;
  devices::android::EventLog log_;
  std::optional<Nanos> launch_time_;
};

// What a run tells its user as it goes.
using Tell = std::function<void(const Message&)>;

}  // namespace frameowl::tracing
