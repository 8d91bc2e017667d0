#pragma once

#ifdef __APPLE__
#include <mach-o/dyld.h>
#endif

#include <filesystem>

namespace frameowl::cli {

// Where this program is, and frameowl-sim with it.
inline std::filesystem::path program_folder() {
  char path[4096] = "/proc/self/exe";
#ifdef __APPLE__
  std::uint32_t size = sizeof path;
  _NSGetExecutablePath(path, &size);
#endif
  return std::filesystem::canonical(path).parent_path();
}

}  // namespace frameowl::cli
