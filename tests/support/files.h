#pragma once

#include <gtest/gtest.h>

#include <filesystem>
#include <string>
#include <string_view>

namespace frameowl::test {

// A path in the checkout, in the build folder, and in the folder of real captures beside the checkout.
std::filesystem::path source_path(std::string_view relative);
std::filesystem::path binary_path(std::string_view relative);
std::filesystem::path shared_path(std::string_view relative);

std::string read_file(const std::filesystem::path& path);

// A new folder that is removed with its content at the end of the test.
class TempDir {
 public:
  TempDir();
  TempDir(const TempDir&) = delete;
  TempDir& operator=(const TempDir&) = delete;
  ~TempDir();

  std::string path(std::string_view name) const { return path_ / name; }
  // Returns the new file's path.
  std::string write(std::string_view name, std::string_view bytes) const;

 private:
  std::filesystem::path path_;
};

}  // namespace frameowl::test

#define SKIP_WITHOUT_SHARED()                                    \
  if (!std::filesystem::exists(frameowl::test::shared_path(""))) \
  GTEST_SKIP() << "needs the real captures in ../shared"
