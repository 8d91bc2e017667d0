#include "devices/ios/link/options.h"

#include "os/host.h"
#include "os/program.h"

namespace frameowl::devices::ios {
namespace {

std::string setting(const char* name, const char* fallback) {
  const std::string value = environment_variable(name);
  return value.empty() ? fallback : value;
}

}  // namespace

LinkOptions LinkOptions::from_environment() {
  constexpr const char* kOwn = kHost == Host::kWindows ? "127.0.0.1:27015" : "/var/run/usbmuxd";
  LinkOptions options{.usbmuxd = setting("USBMUXD_SOCKET_ADDRESS", kOwn)};
  if (const std::string daemon = setting("FRAMEOWL_TUNNEL_DAEMON", ""); !daemon.empty()) {
    options.tunnel_daemons = {daemon};
  } else {
    options.tunnel_daemons = {"127.0.0.1:49151", "127.0.0.1:" + setting("GO_IOS_AGENT_PORT", "60105")};
  }
  return options;
}

}  // namespace frameowl::devices::ios
