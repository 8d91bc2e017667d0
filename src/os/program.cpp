#include "os/program.h"

#include <unistd.h>

#ifdef __APPLE__
#include <mach-o/dyld.h>
#endif

#include <csignal>
#include <cstdlib>
#include <tuple>

#include "base/error.h"

namespace frameowl {

void report_file_faults(std::string notice) {
  static std::string last_words;
  last_words = std::move(notice);
  std::signal(SIGXFSZ, SIG_IGN);
  std::signal(SIGBUS, [](int) {
    std::ignore = write(STDERR_FILENO, last_words.data(), last_words.size());
    _exit(static_cast<int>(ExitCode::kBadInput));
  });
}

int process_id() { return getpid(); }

std::filesystem::path program_folder() {
  char path[4096] = "/proc/self/exe";
#ifdef __APPLE__
  std::uint32_t size = sizeof path;
  _NSGetExecutablePath(path, &size);
#endif
  return std::filesystem::canonical(path).parent_path();
}

std::string environment_variable(const char* name) {
  const char* const value = std::getenv(name);
  return value != nullptr ? value : "";
}

}  // namespace frameowl
