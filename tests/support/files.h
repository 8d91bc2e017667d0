#pragma once

#include <gtest/gtest.h>

#include <filesystem>
#include <string>
#include <string_view>

#include "os/temporary_folder.h"

namespace frameowl::test {

// A path in the checkout, in the build folder, and in the folder of real captures beside the checkout.
std::filesystem::path source_path(std::string_view relative);
std::filesystem::path binary_path(std::string_view relative);
std::filesystem::path shared_path(std::string_view relative);

std::string read_file(const std::filesystem::path& path);

class TempDir : public TemporaryFolder {
 public:
  // Returns the new file's path.
  std::string write(std::string_view name, std::string_view bytes) const;
};

}  // namespace frameowl::test

#define SKIP_WITHOUT_SHARED()                                    \
  if (!std::filesystem::exists(frameowl::test::shared_path(""))) \
  GTEST_SKIP() << "needs the real captures in ../shared"
