#pragma once

#include <unistd.h>

#include <filesystem>
#include <string>

namespace frameowl {

// Where an OutputFile is written until it is whole: beside `path`, and hidden from a shell's * and from
// `batch`.
inline std::string draft_path(const std::filesystem::path& path) {
  constexpr std::size_t kLongestName = 200;
  const std::string name = path.filename().string().substr(0, kLongestName);
  return path.parent_path() / ("." + name + "." + std::to_string(getpid()) + ".part");
}

}  // namespace frameowl
