#pragma once

#include <functional>
#include <map>
#include <mutex>
#include <optional>
#include <set>
#include <stdexcept>
#include <string>
#include <vector>

namespace frameowl::sim::android {

// Its text is that of strerror(), as in "Permission denied".
class FileError : public std::runtime_error {
 public:
  // `code` is such as ENOENT or EACCES.
  explicit FileError(int code);
};

// Read-only files that are made when asked for, as in /proc. Paths are absolute. Any thread calls these.
struct GeneratedFiles {
  // Every file that exists now; folders follow from them. Only listings and globs ask.
  std::function<std::vector<std::string>()> paths;
  // Empty for a path that is no file of these. May throw FileError(EACCES).
  std::function<std::optional<std::string>(const std::string& path)> read;
};

// A simulated phone's files, as the shell user sees them. Failures are FileErrors. Safe in any thread.
class FileSystem {
 public:
  enum class Kind { kMissing, kFile, kFolder };

  // For paths below `root`, such as "/proc". Several may share a root. Only while the phone is being built.
  void generate(std::string root, GeneratedFiles files);
  // Makes a folder, with those above it, in which the shell user may write.
  void allow_writing(const std::string& folder);

  Kind kind(const std::string& path) const;
  std::string read(const std::string& path) const;
  // 0 for all but a written file, as in /proc.
  std::size_t size(const std::string& path) const;
  // The names in a folder, sorted.
  std::vector<std::string> list(const std::string& folder) const;
  // The paths that match a shell's pattern, sorted.
  std::vector<std::string> glob(const std::string& pattern) const;
  // Every file that was written and not removed.
  std::vector<std::string> written() const;

  void write(const std::string& path, std::string bytes, bool append = false);
  // With those above it.
  void make_folder(const std::string& path);
  // A folder goes with its content.
  void remove(const std::string& path);

 private:
  std::set<std::string> paths_below(const std::string& folder) const;
  std::optional<std::string> read_file(const std::string& path) const;
  void require_writable(const std::string& path) const;

  std::vector<std::pair<std::string, GeneratedFiles>> generated_;
  std::vector<std::string> writable_;
  mutable std::mutex mutex_;
  // A folder has no content.
  std::map<std::string, std::optional<std::string>> entries_;
};

}  // namespace frameowl::sim::android
