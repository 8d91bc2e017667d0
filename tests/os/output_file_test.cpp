#include "os/output_file.h"

#include <fcntl.h>
#include <gmock/gmock.h>

#include "base/error.h"
#include "os/descriptor.h"
#include "os/draft_path.h"
#include "tests/support/files.h"

namespace frameowl {
namespace {

namespace fs = std::filesystem;
using test::read_file;

TEST(OutputFile, FailsIfItsDraftIsLost) {
  const test::TempDir folder;
  const std::string path = folder.write("run", "old");
  OutputFile file(path);
  file.write("new");
  ASSERT_TRUE(fs::remove(draft_path(path)));
  EXPECT_THAT([&] { file.close(); }, testing::ThrowsMessage<Error>(testing::HasSubstr("was removed")));
  EXPECT_EQ(read_file(path), "old");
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
