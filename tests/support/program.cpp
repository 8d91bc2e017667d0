#include "tests/support/program.h"

#include <fcntl.h>
#include <netinet/in.h>
#include <sys/socket.h>

#include "os/child_process.h"
#include "os/descriptor.h"
#include "tests/support/files.h"

namespace frameowl::test {
namespace {

// Keeps every program that a test starts away from the host's adb server, and from starting one. The port
// stays bound, so nothing can listen on it.
const class NoAdbServer {
 public:
  NoAdbServer() noexcept {
    sockaddr_in address{};
    address.sin_family = AF_INET;
    address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    socklen_t size = sizeof address;
    auto* generic = reinterpret_cast<sockaddr*>(&address);
    const int held = socket(AF_INET, SOCK_STREAM, 0);
    if (bind(held, generic, size) != 0 || getsockname(held, generic, &size) != 0) std::abort();
    setenv("ANDROID_ADB_SERVER_PORT", std::to_string(ntohs(address.sin_port)).c_str(), 1);
    setenv("FRAMEOWL_START_ADB", "0", 1);
    for (const char* name : {"ADB_SERVER_SOCKET", "ANDROID_ADB_SERVER_ADDRESS", "ANDROID_SERIAL"})
      unsetenv(name);
  }
} kNoAdbServer;

}  // namespace

Finished run_program(const std::vector<std::string>& command, const std::string& input) {
  const TempDir folder;
  const Descriptor in(open(folder.write("in", input).c_str(), O_RDONLY | O_CLOEXEC));
  const Descriptor out(open(folder.write("out", "").c_str(), O_WRONLY | O_CLOEXEC));
  const Descriptor err(open(folder.write("err", "").c_str(), O_WRONLY | O_CLOEXEC));
  const int exit_code =
      ChildProcess(command, {.input = in.number(), .output = out.number(), .errors = err.number()}).wait();
  return {exit_code, read_file(folder.path("out")), read_file(folder.path("err"))};
}

Finished run_frameowl(std::vector<std::string> arguments, const std::string& input) {
  arguments.insert(arguments.begin(), binary_path("frameowl"));
  return run_program(arguments, input);
}

}  // namespace frameowl::test
