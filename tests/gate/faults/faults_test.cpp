#include <gmock/gmock.h>

#include "app/gates/load_runs.h"
#include "gate/budget/budget.h"
#include "gate/compare/compare_runs.h"
#include "sim/faults/referee.h"
#include "tests/support/files.h"

namespace frameowl::faults {
namespace {

TEST(Faults, NeverLeadToAPassAndRunsWithoutThemPass) {
  const test::TempDir folder;
  Referee referee(folder.path("run.frameowl"));
  for (std::uint64_t seed = 0; seed < 300; ++seed) referee.judge(seed);
  const Referee::Score& score = referee.score();
  for (const std::string& line : score.wrong) ADD_FAILURE() << line;
  EXPECT_GT(score.broken_limits, 400);
  EXPECT_GT(score.worse_runs, 50);
  EXPECT_GT(score.without_faults, 50);
  EXPECT_GT(score.still_without_faults, 5);
  // A pause or a hang that the phone's buffers outlast loses nothing.
  EXPECT_GT(score.passed_despite_faults, 10);
}

using compare::Limit;
using compare::Status;

std::vector<compare::Trial> recorded(const Script& script) {
  const test::TempDir folder;
  record(script, folder.path("run.frameowl"));
  return compare::load_runs({{folder.path("run.frameowl")}}, 1);
}

Status status_of(const Limit& limit, const std::vector<compare::Trial>& runs) {
  return compare::check_budget({{limit}}, compare::all_of(runs), {}).status;
}

TEST(Faults, ADeadlockedGameWithAnIdleCpuNeitherPassesNorIsBetter) {
  const auto good = recorded({.phone = Script::Phone::kAndroidGame});
  const auto dead = recorded(
      {.phone = Script::Phone::kAndroidGame, .freeze = {2 * kSecond, 2 * kLength}, .freeze_is_idle = true});
  EXPECT_EQ(status_of({"fps", Limit::Kind::kMin, 57}, good), Status::kPass);
  EXPECT_NE(status_of({"fps", Limit::Kind::kMin, 57}, dead), Status::kPass);
  EXPECT_NE(status_of({"android.app.cpu.usage", Limit::Kind::kMax, 50}, dead), Status::kPass);
  EXPECT_THAT(compare::compare_runs(compare::all_of(good), compare::all_of(dead)).outcome,
              testing::AnyOf(compare::Outcome::kWorse, compare::Outcome::kInconclusive));
}

TEST(Faults, AJankWhileTheHostIsPausedAndARunThatIsCancelledDoNotPass) {
  const Limit no_jank = {"jank", Limit::Kind::kMax, 0};
  const Interval jank = {3 * kSecond, 3300 * kMillisecond};
  for (const Script::Phone phone : {Script::Phone::kIphone, Script::Phone::kAndroidGame}) {
    const Fault pause = {Fault::Kind::kPause, {2 * kSecond, 7 * kSecond}, true};
    EXPECT_EQ(status_of(no_jank, recorded({.phone = phone, .janks = {jank}, .faults = {pause}})),
              Status::kInconclusive);
    const Fault cancel = {Fault::Kind::kCancel, {5 * kSecond, kLength}};
    EXPECT_EQ(status_of(no_jank, recorded({.phone = phone, .faults = {cancel}})), Status::kInconclusive);
  }
}

}  // namespace
}  // namespace frameowl::faults
