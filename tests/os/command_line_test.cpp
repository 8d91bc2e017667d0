#include "os/command_line.h"

#include <gmock/gmock.h>

#include "base/error.h"
#include "os/output_file.h"
#include "os/temporary_folder.h"

namespace frameowl {
namespace {

using testing::ElementsAre;

// The rules are those of Microsoft's "Parsing C command-line arguments".
TEST(CommandLine, QuotesWhatWindowsWouldSplit) {
  EXPECT_EQ(
      windows_command_line({"adb", "a b", "", R"(C:\runs\)", R"(C:\my runs\)", R"(say "hi")", R"(a\"b)"}),
      R"(adb "a b" "" C:\runs\ "C:\my runs\\" "say \"hi\"" "a\\\"b")");
}

TEST(CommandLine, KeepsABatchFilesWordsText) {
  EXPECT_EQ(batch_command_line({R"(C:\my app\gradlew.bat)", "test", "a&b"}),
            R"(cmd.exe /d /v:off /s /c ""C:\my app\gradlew.bat" test "a&b"")");
  for (const char* word : {"%PATH%", "a\"b", "a\nb"})
    EXPECT_THROW(batch_command_line({"run.bat", word}), Error);
}

TEST(CommandLine, ExpandsOnlyPatternsOfFiles) {
  const TemporaryFolder folder;
  for (const char* name : {"b [2].frameowl", "A.FRAMEOWL", "c.txt", ".draft.frameowl"})
    write_output(folder.path(name), "");
  const std::string pattern = folder.path("*.frameowl");
  EXPECT_THAT(with_files_expanded({"check", pattern, folder.path("*.none"), "*", "--", pattern}),
              ElementsAre("check", folder.path("A.FRAMEOWL"), folder.path("b [2].frameowl"),
                          folder.path("*.none"), "*", "--", pattern));
  EXPECT_THAT(with_files_expanded({folder.path("b [2]*")}), ElementsAre(folder.path("b [2].frameowl")));
}

}  // namespace
}  // namespace frameowl
