#pragma once

#include <string>
#include <vector>

#include "devices/android/adb/phone.h"
#include "devices/android/adb/private_server.h"
#include "sim/android/simulator.h"
#include "tests/support/program.h"

namespace frameowl::test {

// A simulated phone behind a real adb server of its own.
class SimulatedAndroid {
 public:
  // `scenario` is a built-in name, a broken state, or TOML.
  explicit SimulatedAndroid(const std::string& os = "16", const std::string& scenario = "default",
                            Clock clock = steady_now);

  std::string serial() const { return simulator_.address(); }
  // The truth.
  sim::android::Phone& sim() { return simulator_.phone(); }
  devices::android::AdbOptions options() const { return server_.options(); }
  devices::android::Phone phone() const { return {options(), serial()}; }
  const devices::android::PrivateServer& server() const { return server_; }

  // `env` with the variables under which a program sees this phone and no other; append the program's words.
  std::vector<std::string> environment() const;
  Finished frameowl(const std::vector<std::string>& arguments, const std::string& input = "") const;
  // The real client.
  Finished adb(const std::vector<std::string>& arguments, const std::string& input = "") const;

 private:
  devices::android::PrivateServer server_;
  sim::android::Simulator simulator_;
};

}  // namespace frameowl::test
