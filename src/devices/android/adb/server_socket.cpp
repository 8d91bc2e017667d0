#include "devices/android/adb/server_socket.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <netdb.h>

#include <array>
#include <cstdlib>
#include <future>
#include <thread>

#include "base/text.h"
#include "devices/android/adb/faults.h"
#include "os/child_process.h"

namespace frameowl::devices::android {
namespace {

constexpr std::string_view kTcp = "tcp:";
constexpr std::string_view kUnix = "localfilesystem:";
// A new server waits up to 3 s for its first look at the cables.
constexpr Nanos kStartTime = 15 * kSecond;

std::string variable(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

HostPort tcp_address(const std::string& server) {
  try {
    if (server.starts_with(kTcp)) {
      const std::string rest = server.substr(kTcp.size());
      return parse_host_port(rest.find(':') == std::string::npos ? "localhost:" + rest : rest);
    }
  } catch (const Error&) {  // NOLINT(bugprone-empty-catch): the error below names the variables.
  }
  throw LinkError(kNoServer, fmt::format("\"{}\" is not the address of an adb server", server));
}

std::string look_up(const std::string& host) {
  addrinfo* found = nullptr;
  if (getaddrinfo(host.c_str(), nullptr, nullptr, &found) != 0) return {};
  // An adb server listens on IPv4, so that is taken where a name has both.
  const addrinfo* best = found;
  while (best->ai_family != AF_INET && best->ai_next != nullptr) best = best->ai_next;
  std::array<char, NI_MAXHOST> text{};
  getnameinfo(best->ai_addr, best->ai_addrlen, text.data(), text.size(), nullptr, 0, NI_NUMERICHOST);
  freeaddrinfo(found);
  return text.data();
}

// Containers name their host's server, as in host.docker.internal. A look-up takes no deadline, so it gets a
// thread that can be left behind.
HostPort with_numeric_host(HostPort address, const WaitLimit& wait_limit) {
  if (address.host == "localhost" || address.host == "127.0.0.1") return address;
  std::packaged_task<std::string()> task([host = address.host] { return look_up(host); });
  std::future<std::string> answer = task.get_future();
  std::thread(std::move(task)).detach();
  const Deadline deadline = wait_limit.deadline();
  while (answer.wait_for(std::chrono::milliseconds(20)) != std::future_status::ready) {
    deadline.check("the name server");
  }
  const std::string numeric = answer.get();
  if (numeric.empty()) throw LinkError(kNoServer, "the adb server's host " + address.host + " is unknown");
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
  const Descriptor nowhere(open("/dev/null", O_RDWR | O_CLOEXEC));
  const int quiet = nowhere.number();
  ChildProcess starter({find_adb(), "-L", options.server, "start-server"},
                       {.input = quiet, .output = quiet, .errors = quiet});
  const Deadline deadline = options.wait_limit.within(std::max(kStartTime, options.wait_limit.timeout));
  while (!starter.poll() && !deadline.passed()) options.wait_limit.within(5 * kMillisecond).sleep();
}

}  // namespace

AdbOptions AdbOptions::from_environment() {
  AdbOptions options{.server = variable("ADB_SERVER_SOCKET"),
                     .may_start = variable("FRAMEOWL_START_ADB") != "0",
                     .preferred_serial = variable("ANDROID_SERIAL")};
  if (options.server.empty()) {
    const std::string host = variable("ANDROID_ADB_SERVER_ADDRESS");
    const std::string port = variable("ANDROID_ADB_SERVER_PORT");
    options.server = fmt::format("tcp:{}{}{}", host, host.empty() ? "" : ":", port.empty() ? "5037" : port);
  }
  return options;
}

std::string find_adb() {
  const std::string path = variable("PATH");
  std::vector<std::string> folders;
  for (const std::string_view folder : split(path, ":")) folders.emplace_back(folder);
  for (const std::string& sdk : {variable("ANDROID_HOME"), variable("ANDROID_SDK_ROOT")}) {
    if (!sdk.empty()) folders.push_back(sdk + "/platform-tools");
  }
  for (const char* sdk : {"/Android/Sdk", "/Library/Android/sdk"}) {
    folders.push_back(variable("HOME") + sdk + "/platform-tools");
  }
  for (const std::string& folder : folders) {
    if (access((folder + "/adb").c_str(), X_OK) == 0) return folder + "/adb";
  }
  throw LinkError(kNoAdb, "adb is not installed");
}

Stream connect_to_server(const AdbOptions& options) {
  Descriptor socket = try_connect(options);
  const bool start = !socket && options.may_start && is_local(options.server);
  if (start) {
    start_server(options);
    socket = try_connect(options);
  }
  if (socket) return {std::move(socket), "the adb server"};
  throw LinkError(kNoServer, fmt::format("the adb server at {} {}", options.server,
                                         start ? "did not start" : "is not running"));
}

}  // namespace frameowl::devices::android
