#include "os/output_file.h"

#include <fcntl.h>
#include <gmock/gmock.h>

#include "base/error.h"
#include "os/descriptor.h"
#include "tests/support/files.h"

namespace frameowl {
namespace {

namespace fs = std::filesystem;
using test::read_file;

TEST(OutputFile, FailsIfItsFolderIsCleanedAway) {
  const test::TempDir folder;
  fs::create_directory(folder.path("runs"));
  OutputFile file(folder.path("runs/run"));
  file.write("new");
  fs::remove_all(folder.path("runs"));
  EXPECT_THAT([&] { file.close(); }, testing::ThrowsMessage<Error>(testing::HasSubstr("cannot write")));
}

TEST(OutputFile, HasNothingInItsFolderThatAKillCouldLeave) {
  const test::TempDir folder;
  OutputFile file(folder.path("upload"));
  file.write(std::string(1 << 20, 'x'));
  EXPECT_TRUE(fs::is_empty(folder.path()));
  file.close();
  EXPECT_EQ(fs::file_size(folder.path("upload")), 1U << 20);
}

TEST(OutputFile, ReplacesTheFileBehindLinksOnlyOnceWhole) {
  const test::TempDir folder;
  fs::create_directory(folder.path("runs"));
  const std::string real = folder.path("runs/real");
  const std::string link = folder.path("latest");
  fs::create_symlink("real", folder.path("runs/last"));
  fs::create_symlink("runs/last", link);
  OutputFile(link).write("half");
  EXPECT_FALSE(fs::exists(real));
  write_output(link, "old");
  OutputFile(link).write("half");
  EXPECT_EQ(read_file(real), "old");
  write_output(link, "new");
  EXPECT_EQ(read_file(real), "new");
  EXPECT_TRUE(fs::is_symlink(link));
  EXPECT_EQ(std::distance(fs::directory_iterator(folder.path("runs")), {}), 2);

  fs::create_symlink("circle", folder.path("circle"));
  EXPECT_THROW(write_output(folder.path("circle"), ""), Error);
}

TEST(OutputFile, WritesToADescriptorInPlace) {
  const test::TempDir folder;
  const Descriptor opened(open(folder.write("out", "").c_str(), O_RDWR | O_CLOEXEC));
  // As /dev/stdout is.
  fs::create_symlink("/dev/fd/" + std::to_string(opened.number()), folder.path("stdout"));
  write_output(folder.path("stdout"), "text");
  EXPECT_EQ(lseek(opened.number(), 0, SEEK_END), 4);
}

}  // namespace
}  // namespace frameowl
