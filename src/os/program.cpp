#include "os/program.h"

#include <unistd.h>

#ifdef __APPLE__
#include <mach-o/dyld.h>
#endif

#include <cstdlib>

namespace frameowl {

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
