#include "tests/support/android/simulated_android.h"

#include "tests/support/files.h"

namespace frameowl::test {
namespace {

sim::Scenario to_scenario(const std::string& text) {
  const std::vector<std::string> states = sim::android::android_states();
  return text.find('=') != std::string::npos ? sim::parse_scenario(text, "the test's scenario", states)
                                             : sim::load_scenario(text, states);
}

std::vector<std::string> joined(std::vector<std::string> first, const std::vector<std::string>& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

}  // namespace

SimulatedAndroid::SimulatedAndroid(const std::string& os, const std::string& scenario, Clock clock)
    : simulator_({.os = os, .scenario = to_scenario(scenario), .clock = std::move(clock)}) {
  server_.connect(serial());
}

std::vector<std::string> SimulatedAndroid::environment() const {
  return {"env", "ANDROID_ADB_SERVER_PORT=" + std::to_string(server_.port()),
          "USBMUXD_SOCKET_ADDRESS=UNIX:" + binary_path("no-usbmuxd").string()};
}

Finished SimulatedAndroid::frameowl(const std::vector<std::string>& arguments,
                                    const std::string& input) const {
  return run_program(joined(joined(environment(), {binary_path("frameowl")}), arguments), input);
}

Finished SimulatedAndroid::adb(const std::vector<std::string>& arguments, const std::string& input) const {
  return run_program(joined(joined(environment(), {devices::android::find_adb()}), arguments), input);
}

}  // namespace frameowl::test
