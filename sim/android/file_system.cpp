#include "sim/android/file_system.h"

#include <algorithm>
#include <system_error>

#include "base/glob.h"
#include "base/text.h"

namespace frameowl::sim::android {
namespace {

constexpr std::size_t kMaxFile = 1 << 30;

std::string with_slash(const std::string& folder) { return folder.ends_with('/') ? folder : folder + "/"; }

bool is_below(const std::string& path, const std::string& folder) {
  return path != folder && path.starts_with(with_slash(folder));
}

std::string parent_of(const std::string& path) {
  const std::size_t slash = path.rfind('/');
  return slash == 0 || slash == std::string::npos ? "/" : path.substr(0, slash);
}

}  // namespace

FileError::FileError(int code) : std::runtime_error(std::generic_category().message(code)) {}

void FileSystem::generate(std::string root, GeneratedFiles files) {
  generated_.emplace_back(std::move(root), std::move(files));
}

void FileSystem::allow_writing(const std::string& folder) {
  writable_.push_back(folder);
  for (std::string path = folder; path != "/"; path = parent_of(path)) entries_[path];
}

std::set<std::string> FileSystem::paths_below(const std::string& folder) const {
  std::set<std::string> paths;
  // Adding stops at the first folder that is there already.
  const auto add = [&](std::string path) {
    while (is_below(path, folder) && paths.insert(path).second) path = parent_of(path);
  };
  for (const auto& [root, files] : generated_) {
    if (root != folder && !is_below(root, folder) && !is_below(folder, root)) continue;
    for (const std::string& path : files.paths()) add(path);
  }
  const std::scoped_lock lock(mutex_);
  for (const auto& [path, content] : entries_) add(path);
  return paths;
}

std::optional<std::string> FileSystem::read_file(const std::string& path) const {
  if (path == "/dev/null") return "";
  for (const auto& [root, files] : generated_) {
    if (!is_below(path, root)) continue;
    if (std::optional<std::string> content = files.read(path)) return content;
  }
  const std::scoped_lock lock(mutex_);
  const auto found = entries_.find(path);
  return found != entries_.end() ? found->second : std::nullopt;
}

FileSystem::Kind FileSystem::kind(const std::string& path) const {
  {
    const std::scoped_lock lock(mutex_);
    const auto found = entries_.find(path);
    if (found != entries_.end()) return found->second ? Kind::kFile : Kind::kFolder;
  }
  try {
    if (read_file(path)) return Kind::kFile;
  } catch (const FileError&) {
    return Kind::kFile;
  }
  return paths_below(path).empty() ? Kind::kMissing : Kind::kFolder;
}

std::string FileSystem::read(const std::string& path) const {
  if (std::optional<std::string> content = read_file(path)) return std::move(*content);
  throw FileError(kind(path) == Kind::kFolder ? EISDIR : ENOENT);
}

std::size_t FileSystem::size(const std::string& path) const {
  const std::scoped_lock lock(mutex_);
  const auto found = entries_.find(path);
  return found != entries_.end() && found->second ? found->second->size() : 0;
}

std::vector<std::string> FileSystem::list(const std::string& folder) const {
  const Kind found = kind(folder);
  if (found != Kind::kFolder) throw FileError(found == Kind::kFile ? ENOTDIR : ENOENT);
  std::vector<std::string> names;
  for (const std::string& path : paths_below(folder)) {
    if (parent_of(path) == folder) names.push_back(path.substr(path.rfind('/') + 1));
  }
  return names;
}

std::vector<std::string> FileSystem::glob(const std::string& pattern) const {
  const auto fits = [](std::string_view wanted, std::string_view name) {
    return (wanted.starts_with('.') || !name.starts_with('.')) && matches_glob(wanted, name);
  };
  std::vector<std::string> matches;
  for (const std::string& path : paths_below(parent_of(pattern.substr(0, pattern.find_first_of("*?[\\"))))) {
    if (std::ranges::equal(split(pattern, "/"), split(path, "/"), fits)) matches.push_back(path);
  }
  return matches;
}

std::vector<std::string> FileSystem::written() const {
  const std::scoped_lock lock(mutex_);
  std::vector<std::string> paths;
  for (const auto& [path, content] : entries_) {
    if (content) paths.push_back(path);
  }
  return paths;
}

void FileSystem::require_writable(const std::string& path) const {
  const auto holds = [&](const std::string& folder) { return is_below(path, folder); };
  if (std::none_of(writable_.begin(), writable_.end(), holds)) throw FileError(EACCES);
}

void FileSystem::write(const std::string& path, std::string bytes, bool append) {
  if (path == "/dev/null") return;
  require_writable(path);
  const std::scoped_lock lock(mutex_);
  const auto parent = entries_.find(parent_of(path));
  if (parent == entries_.end() || parent->second)
    throw FileError(parent == entries_.end() ? ENOENT : ENOTDIR);
  std::optional<std::string>& content = entries_.try_emplace(path, std::string()).first->second;
  if (!content) throw FileError(EISDIR);
  if (bytes.size() + (append ? content->size() : 0) > kMaxFile) throw FileError(ENOSPC);
  if (append) {
    *content += bytes;
  } else {
    content = std::move(bytes);
  }
}

void FileSystem::make_folder(const std::string& path) {
  const Kind found = kind(path);
  if (found == Kind::kFolder) return;
  if (found == Kind::kFile) throw FileError(EEXIST);
  require_writable(path);
  make_folder(parent_of(path));
  const std::scoped_lock lock(mutex_);
  entries_[path];
}

void FileSystem::remove(const std::string& path) {
  if (kind(path) == Kind::kMissing) throw FileError(ENOENT);
  require_writable(path);
  const std::scoped_lock lock(mutex_);
  std::erase_if(entries_,
                [&](const auto& entry) { return entry.first == path || is_below(entry.first, path); });
}

}  // namespace frameowl::sim::android
