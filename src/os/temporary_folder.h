#pragma once

#include <fmt/core.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <string>

#include "base/error.h"

namespace frameowl {

// A new folder that only this user can read. It is removed with its content.
class TemporaryFolder {
 public:
  TemporaryFolder() {
    std::error_code failure;
    path_ = std::filesystem::temp_directory_path(failure) / "frameowl-XXXXXX";
    if (failure || mkdtemp(path_.data()) == nullptr) {
      throw Error(
          Error::Kind::kOutput,
          fmt::format("needs a temporary folder: {}", failure ? failure.message() : std::strerror(errno)),
          "Set TMPDIR to a folder that you may write to.");
    }
  }
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
  }

  const std::string& path() const { return path_; }
  std::string path(std::string_view name) const { return fmt::format("{}/{}", path_, name); }

 private:
  std::string path_;
};

}  // namespace frameowl
