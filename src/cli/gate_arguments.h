#pragma once

#include <algorithm>
#include <filesystem>
#include <string>
#include <vector>

#include "app/batch/find_files.h"
#include "base/parallel.h"

// What `compare` and `check` have in common.
namespace frameowl::cli {

// Each file that is being read is in memory whole.
inline int default_files_at_once() { return static_cast<int>(std::min(core_count(), 4U)); }

inline std::vector<std::string> concatenated(std::vector<std::string> first,
                                             const std::vector<std::string>& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

// Puts a folder's files in its place.
inline void open_folders(std::vector<std::string>& paths) {
  std::vector<std::string> files;
  for (const std::string& path : paths) {
    std::error_code ignored;
    const bool is_folder = std::filesystem::is_directory(path, ignored);
    files = concatenated(std::move(files), is_folder ? batch::find_files({path}, "") : std::vector{path});
  }
  paths = std::move(files);
}

}  // namespace frameowl::cli
