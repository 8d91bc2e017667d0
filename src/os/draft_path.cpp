#include "os/draft_path.h"

#include <unistd.h>

namespace frameowl {

std::optional<std::filesystem::path> follow_links(std::filesystem::path path) {
  namespace fs = std::filesystem;
  constexpr int kMostLinks = 40;
  std::error_code ignored;
  for (int links = 0; links < kMostLinks; ++links) {
    const std::string folder = fs::canonical(path.parent_path() / ".", ignored);
    if (folder == "/dev/fd" || folder.starts_with("/proc/")) break;
    const fs::path next = fs::read_symlink(path, ignored);
    if (next.empty()) return path;
    path = path.parent_path() / next;
  }
  return std::nullopt;
}

std::string draft_path(const std::filesystem::path& path) {
  constexpr std::size_t kLongestName = 200;
  const std::filesystem::path file = follow_links(path).value_or(path);
  const std::string name = file.filename().string().substr(0, kLongestName);
  return file.parent_path() / ("." + name + "." + std::to_string(getpid()) + ".part");
}

}  // namespace frameowl
