#include "os/file.h"

#include <gtest/gtest.h>

#include <filesystem>

#include "os/system_reason.h"
#include "os/temporary_folder.h"

namespace frameowl {
namespace {

using enum File::Mode;
using enum File::Lock;

TEST(File, OpensOnlyAsItsModeAllowsAndTellsWhyNot) {
  const TemporaryFolder folder;
  EXPECT_FALSE(File(folder.path("a"), kAppend));
  EXPECT_EQ(system_reason(), "No such file or directory");
  EXPECT_TRUE(File(folder.path("a"), kCreateNew));
  EXPECT_FALSE(File(folder.path("a"), kCreateNew));
  EXPECT_EQ(system_reason(), "File exists");
  EXPECT_EQ(File(folder.path("a"), kRead).append("x"), 0U);
}

TEST(File, ReadsAndWritesAtAnyPlace) {
  const TemporaryFolder folder;
  const File file(folder.path("a"), kUpdateOrCreate);
  ASSERT_TRUE(file.write_at(0, "frame"));
  ASSERT_EQ(File(folder.path("a"), kAppend).append("owl"), 3U);
  ASSERT_TRUE(file.write_at(0, "F"));
  EXPECT_EQ(file.size(), 8U);
  std::string text(10, '.');
  EXPECT_EQ(file.read_at(0, text), 8U);
  EXPECT_EQ(text, "Frameowl..");
  EXPECT_EQ(file.read_at(9, text), 0U);
  EXPECT_FALSE(file.is_removed());
  std::filesystem::remove(folder.path("a"));
  EXPECT_TRUE(file.is_removed());
}

TEST(File, SharesALockOnlyAmongReadersAndEndsItWithTheFile) {
  const TemporaryFolder folder;
  const File other(folder.path("a"), kUpdateOrCreate);
  {
    const File holder(folder.path("a"), kRead);
    holder.lock(kShared);
    EXPECT_FALSE(other.try_lock(kExclusive));
    EXPECT_TRUE(other.try_lock(kShared));
    other.unlock();
    EXPECT_TRUE(holder.try_lock(kExclusive));
    EXPECT_FALSE(other.try_lock(kShared));
  }
  EXPECT_TRUE(other.try_lock(kExclusive));
}

}  // namespace
}  // namespace frameowl
