// A home folder as the first release left it. It is never made again: users have ones like it.
#include <gmock/gmock.h>

#include <fstream>

#include "app/gates/budget_file.h"
#include "app/lab/ledger.h"
#include "app/lab/verdict.h"
#include "app/library/library.h"
#include "app/trends/trends.h"
#include "os/home.h"
#include "tests/support/files.h"
#include "tests/support/program.h"

namespace frameowl::library {
namespace {

namespace fs = std::filesystem;

class KeptHome : public testing::Test {
 protected:
  KeptHome() {
    const std::string archive = test::source_path("tests/recording/versions/1-home.tar.gz");
    EXPECT_EQ(test::run_program({"tar", "-xzf", archive, "-C", home.path()}).exit_code, 0);
  }

  test::TempDir home;
};

TEST_F(KeptHome, ItsLibraryAndBudgetOpenWhole) {
  Library library(home.path());
  const std::vector<Item> items = library.list();
  ASSERT_EQ(items.size(), 2U);
  EXPECT_EQ(items[0].name, "Killed");
  EXPECT_EQ(items[0].state, "interrupted");
  EXPECT_GE(items[0].headline["frames"].number(), 138);
  EXPECT_EQ(items[1].name, "Feed scroll");
  EXPECT_EQ(items[1].notes, "Before the fix");
  EXPECT_THAT(items[1].tags, testing::ElementsAre("build=412", "nightly"));
  EXPECT_EQ(*analyze_whole(read_file(library.path_of(items[1]), "")).apps.at(0).summary.frames, 208);
  EXPECT_EQ(compare::parse_budget(compare::Trends(library).budget_text("com.example.owl"), "").limits.size(),
            2U);
}

TEST_F(KeptHome, ItsSealedAttemptsStillLeadToTheirVerdicts) {
  const lab::Ledger ledger = lab::read_ledger(home.path("lab"));
  ASSERT_EQ(ledger.attempts.size(), 2U);
  for (const lab::Outcome& sealed : ledger.attempts) {
    const lab::Outcome again = lab::verify(sealed.folder);
    EXPECT_THAT(again.changes, testing::IsEmpty());
    EXPECT_EQ(again.exit_code(), ExitCode::kDone);
  }
}

TEST_F(KeptHome, BecomesPrivateButAFolderThatHoldsOtherThingsDoesNot) {
  const auto is_private = [&](const char* name) {
    return fs::status(home.path(name)).permissions() == fs::perms::owner_all;
  };
  const auto use = [&](const char* name) {
    fs::permissions(home.path(), fs::perms::all);
    setenv("FRAMEOWL_HOME", home.path(name).c_str(), 1);
    home_folder();
  };
  use("");
  EXPECT_TRUE(is_private(""));
  use("new/home");
  EXPECT_TRUE(is_private("new/home"));
  use("");
  EXPECT_FALSE(is_private(""));
  EXPECT_TRUE(is_private("library") && is_private("budgets") && is_private("lab") && is_private("running"));
}

TEST_F(KeptHome, LosesTheDraftOfAProcessThatDiedAndNoOther) {
  const Library library(home.path());
  const Library::Draft living(library, "upload");
  std::ofstream(living.path()) << "half";
  fs::create_directory(home.path("library/0123456789ab"));
  home.write("library/0123456789ab/file", "half");
  EXPECT_EQ(Library(home.path()).list().size(), 2U);
  EXPECT_TRUE(fs::exists(living.path()));
  EXPECT_FALSE(fs::exists(home.path("library/0123456789ab")));
}

}  // namespace
}  // namespace frameowl::library
