#include "devices/android/adb/server_socket.h"

#include <fmt/core.h>

#include "devices/android/adb/faults.h"
#include "os/child_process.h"
#include "os/host.h"
#include "os/program.h"

namespace frameowl::devices::android {
namespace {

constexpr std::string_view kTcp = "tcp:";
constexpr std::string_view kUnix = "localfilesystem:";
// A new server waits up to 3 s for its first look at the cables.
constexpr Nanos kStartTime = 15 * kSecond;

HostPort tcp_address(const std::string& server) {
  try {
    if (server.starts_with(kTcp)) {
      const std::string rest = server.substr(kTcp.size());
      return parse_host_port(rest.find(':') == std::string::npos ? "localhost:" + rest : rest);
    }
  } catch (const Error&) {  // NOLINT(bugprone-empty-catch): the error below names the variables.
  }
  throw LinkError(kNoServer, say("\"{}\" is not the address of an adb server", server));
}

// Containers name their host's server, as in host.docker.internal.
HostPort with_numeric_host(HostPort address, const WaitLimit& wait_limit) {
  if (address.host == "localhost" || address.host == "127.0.0.1") return address;
  const std::string numeric = look_up_host(address.host, wait_limit.deadline());
  if (numeric.empty()) throw LinkError(kNoServer, say("the adb server's host {} is unknown", address.host));
  return {numeric, address.port};
}

// Empty if nothing listens.
Descriptor try_connect(const AdbOptions& options) {
  const Deadline deadline = options.wait_limit.deadline();
  try {
    return options.server.starts_with(kUnix)
               ? connect_endpoint("unix:" + options.server.substr(kUnix.size()), deadline)
               : connect_tcp(with_numeric_host(tcp_address(options.server), options.wait_limit), deadline);
  } catch (const LinkError& error) {
    if (!error.is(kUnreachable)) throw;
    return Descriptor();
  }
}

bool is_local(const std::string& server) {
  return server.starts_with(kUnix) || tcp_address(server).host == "localhost";
}

void start_server(const AdbOptions& options) {
  constexpr int kQuiet = ChildOptions::kNowhere;
  ChildProcess starter({find_adb(), "-L", options.server, "start-server"},
                       {.input = kQuiet, .output = kQuiet, .errors = kQuiet});
  const Deadline deadline = options.wait_limit.within(std::max(kStartTime, options.wait_limit.timeout));
  while (!starter.poll() && !deadline.passed()) options.wait_limit.within(5 * kMillisecond).sleep();
}

}  // namespace

AdbOptions AdbOptions::from_environment() {
  AdbOptions options{.server = environment_variable("ADB_SERVER_SOCKET"),
                     .may_start = environment_variable("FRAMEOWL_START_ADB") != "0",
                     .preferred_serial = environment_variable("ANDROID_SERIAL")};
  if (options.server.empty()) {
    const std::string host = environment_variable("ANDROID_ADB_SERVER_ADDRESS");
    const std::string port = environment_variable("ANDROID_ADB_SERVER_PORT");
    options.server = fmt::format("tcp:{}{}{}", host, host.empty() ? "" : ":", port.empty() ? "5037" : port);
  }
  return options;
}

std::string find_adb() {
  const std::string home = kHost == Host::kWindows ? environment_variable("LOCALAPPDATA") : user_folder();
  // Android Studio's place, and then where someone without it would unpack the tools.
  const std::string studio = home + (kHost == Host::kMacOs ? "/Library/Android/sdk" : "/Android/Sdk");
  std::vector<std::string> folders;
  for (const std::string& sdk :
       {environment_variable("ANDROID_HOME"), environment_variable("ANDROID_SDK_ROOT"),
        home.empty() ? "" : studio, program_folder().string()}) {
    if (!sdk.empty()) folders.push_back(sdk + "/platform-tools");
  }
  if (const std::optional<std::string> adb = find_program("adb", folders)) return *adb;
  throw LinkError(kNoAdb, say("adb is not installed"));
}

Stream connect_to_server(const AdbOptions& options) {
  Descriptor socket = try_connect(options);
  const bool start = !socket && options.may_start && is_local(options.server);
  if (start) {
    start_server(options);
    socket = try_connect(options);
  }
  if (socket) return {std::move(socket), say("the adb server")};
  throw LinkError(kNoServer, start ? say("the adb server at {} did not start", options.server)
                                   : say("the adb server at {} is not running", options.server));
}

}  // namespace frameowl::devices::android
