#pragma once

#include <string>
#include <vector>

#include "devices/ios/services/device_info.h"

namespace frameowl::devices::ios {

struct App {
  std::string bundle_id;
  std::string name;
  std::string version;
  std::string path;
  // "User" for an app that somebody installed.
  std::string type;
};

std::vector<App> installed_apps(Instruments& instruments);

// The app's main process, not one of its extensions; null if it is not running.
const Process* find_process(const App& app, const std::vector<Process>& processes);

struct LaunchOptions {
  bool kill_existing = true;
};

class ProcessControl {
 public:
  explicit ProcessControl(Instruments& instruments)
      : channel_(instruments, kProcessControl), wait_limit_(instruments.options().wait_limit) {}

  // Returns the pid. A phone that cannot launch just now is asked again, for three seconds at most.
  std::int64_t launch(const std::string& bundle_id, const LaunchOptions& options = {});
  void terminate(std::int64_t pid) { channel_.call("sendSignal:toPid:", {kSigterm, pid}); }
  // Its end then comes as an event "processWithPID:terminatedWithExitCode:orCrashingSignal:".
  void observe(std::int64_t pid) { channel_.call("startObservingPid:", {pid}); }
  void close() { channel_.close(); }

 private:
  static constexpr int kSigterm = 15;

  Channel channel_;
  WaitLimit wait_limit_;
};

// An image file of the whole screen, PNG on today's phones.
std::string take_screenshot(Instruments& instruments);

}  // namespace frameowl::devices::ios
