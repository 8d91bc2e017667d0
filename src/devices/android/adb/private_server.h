#pragma once

#include <optional>
#include <string>

#include "devices/android/adb/server.h"
#include "os/child_process.h"
#include "os/temporary_folder.h"

namespace frameowl::devices::android {

// An adb server of our own, for simulated phones. It looks at no cable, emulator or network, has a home
// folder of its own, and ends with this object. The user's server is left alone.
class PrivateServer {
 public:
  // Throws kNoAdb where adb is not installed.
  PrivateServer();

  // For ANDROID_ADB_SERVER_PORT.
  std::uint16_t port() const { return port_; }
  int pid() const { return process_->pid(); }
  // What reaches this server and no other.
  AdbOptions options() const;
  // Does `adb connect HOST:PORT`. The address is then the phone's serial.
  void connect(const std::string& address) const;

 private:
  bool start(const std::string& adb);

  TemporaryFolder home_;
  std::uint16_t port_ = 0;
  std::optional<ChildProcess> process_;
};

}  // namespace frameowl::devices::android
