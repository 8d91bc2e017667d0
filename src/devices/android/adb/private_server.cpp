#include "devices/android/adb/private_server.h"

#include "devices/android/adb/faults.h"

namespace frameowl::devices::android {
namespace {

constexpr Nanos kStartTimeout = 30 * kSecond;
// Another program can take the free port before the server does.
constexpr int kAttempts = 3;

bool answers(const AdbOptions& options) {
  try {
    return !ask_server(options, "host:version").empty();
  } catch (const LinkError&) {
    return false;
  }
}

}  // namespace

PrivateServer::PrivateServer() {
  const std::string adb = find_adb();
  for (int attempt = 0; attempt < kAttempts; ++attempt) {
    if (start(adb)) return;
  }
  throw LinkError(kNoServer, say("an adb server for simulated phones did not start"));
}

bool PrivateServer::start(const std::string& adb) {
  port_ = LoopbackListener(0).address().port;

  ChildOptions child{.environment = {{"ADB_USB", "0"}, {"ADB_EMU", "0"}, {"ADB_MDNS", "0"}},
                     .input = ChildOptions::kNowhere,
                     .output = ChildOptions::kNowhere,
                     .errors = ChildOptions::kNowhere,
                     // It must outlive a Ctrl-C, so that the phone can still be tidied.
                     .own_group = true};
  for (const char* name : {"HOME", "ANDROID_USER_HOME", "ANDROID_SDK_HOME", "TMPDIR", "TMP"}) {
    child.environment[name] = home_.path();
  }
  process_.emplace(std::vector<std::string>{adb, "-L", options().server, "server", "nodaemon"}, child);
  for (const Deadline deadline(kStartTimeout, {}); !deadline.passed() && !process_->poll();) {
    if (answers(options())) return true;
    Deadline(10 * kMillisecond, {}).sleep();
  }
  return false;
}

AdbOptions PrivateServer::options() const {
  return {.server = "tcp:" + std::to_string(port_), .may_start = false};
}

void PrivateServer::connect(const std::string& address) const {
  AdbOptions patient = options();
  patient.wait_limit.timeout = kStartTimeout;
  // The server answers OKAY either way. A phone that has not allowed us is listed all the same.
  const std::string answer = ask_server(patient, "host:connect:" + address);
  if (answer.find("connected to") == std::string::npos && answer.find("authenticate") == std::string::npos) {
    throw LinkError(kUnreachable, "adb " + answer);
  }
}

}  // namespace frameowl::devices::android
