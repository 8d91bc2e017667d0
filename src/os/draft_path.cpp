#include "os/draft_path.h"

#include <cerrno>

#include "os/host_calls.h"
#include "os/program.h"

namespace frameowl {

std::optional<std::filesystem::path> follow_links(std::filesystem::path path) {
  namespace fs = std::filesystem;
  constexpr int kMostLinks = 40;
  std::error_code ignored;
  for (int links = 0; links < kMostLinks; ++links) {
    if (host::names_a_stream(path)) break;
    const fs::path next = fs::read_symlink(path, ignored);
    if (next.empty()) return path;
    path = path.parent_path() / next;
  }
  return std::nullopt;
}

std::string draft_path(const std::filesystem::path& path) {
  constexpr std::size_t kLongestName = 200;
  const std::filesystem::path file = follow_links(path).value_or(path);
  std::string name = file.filename().string();
  if (name.size() > kLongestName) {
    // Windows and macOS take no name that ends within a character.
    std::size_t end = kLongestName;
    while (end > 0 && (name[end] & 0xC0) == 0x80) --end;
    name.resize(end);
  }
  return (file.parent_path() / ("." + name + "." + std::to_string(process_id()) + ".part")).string();
}

void put_in_place(const std::string& draft, const std::string& target) {
  if (!host::replace_file(draft, target))
    throw std::filesystem::filesystem_error("rename", draft, target, {errno, std::generic_category()});
}

}  // namespace frameowl
