#include "tests/support/program.h"

#include <fcntl.h>
#include <netinet/in.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include "tests/support/files.h"

extern char** environ;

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
  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  posix_spawn_file_actions_addopen(&files, 0, folder.write("in", input).c_str(), O_RDONLY, 0);
  posix_spawn_file_actions_addopen(&files, 1, folder.write("out", "").c_str(), O_WRONLY, 0);
  posix_spawn_file_actions_addopen(&files, 2, folder.write("err", "").c_str(), O_WRONLY, 0);

  std::vector<char*> argv;
  argv.reserve(command.size() + 1);
  for (const std::string& word : command) argv.push_back(const_cast<char*>(word.c_str()));
  argv.push_back(nullptr);

  pid_t child = 0;
  const int failure = posix_spawnp(&child, argv[0], &files, nullptr, argv.data(), environ);
  posix_spawn_file_actions_destroy(&files);
  if (failure != 0) throw std::runtime_error("cannot start " + command[0]);
  int status = 0;
  waitpid(child, &status, 0);
  return {WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status), read_file(folder.path("out")),
          read_file(folder.path("err"))};
}

Finished run_frameowl(std::vector<std::string> arguments, const std::string& input) {
  arguments.insert(arguments.begin(), binary_path("frameowl"));
  return run_program(arguments, input);
}

}  // namespace frameowl::test
