#include "tests/analysis/games/game_trace.h"
#include "tests/support/files.h"
#include "tests/support/program.h"

namespace frameowl::test {
namespace {

using testing::HasSubstr;

class TargetFlag : public testing::Test {
 protected:
  std::string steady(double fps) const {
    GameTrace game(60, 72 / fps);
    const writer::Task loop = game.thread("GameThread");
    for (int frame = 1; frame <= 70; ++frame) game.draw_and_swap(loop, frame * 1000 / fps, 3);
    return folder.write(std::to_string(static_cast<int>(fps)) + ".perfetto-trace", game.trace.bytes());
  }

  Finished check(const std::string& budget, const std::string& file,
                 std::vector<std::string> more = {}) const {
    more.insert(more.begin(), {"check", file, "--budget", folder.write("budget.toml", budget)});
    return run_frameowl(more);
  }

  TempDir folder;
};

TEST_F(TargetFlag, DecidesWhetherASlowGamePassesAndOverridesTheBudgets) {
  const std::string file = steady(12);
  EXPECT_EQ(check("[max]\nlate = 0", file).exit_code, 1);
  EXPECT_EQ(check("[max]\nlate = 0", file, {"--target-fps", "12"}).exit_code, 0);
  EXPECT_EQ(check("target_fps = 12\n[max]\nlate = 0", file).exit_code, 0);
  EXPECT_EQ(check("Target_FPS = 12.0\n[max]\nlate = 0", file, {"--target-fps", "60"}).exit_code, 1);
  EXPECT_THAT(run_frameowl({"check", "--init", file, "--target-fps", "12"}).out,
              HasSubstr("\ntarget_fps = 12\n"));
}

TEST_F(TargetFlag, IsRefusedWhereItIsNoRateOrInTheWrongPlace) {
  const std::string file = steady(30);
  for (const std::string text : {"0", "-60", "1e9", "fast", "nan"}) {
    EXPECT_THAT(run_frameowl({"analyze", file, "--target-fps=" + text}).err,
                HasSubstr("--target-fps is not a frame rate"));
    EXPECT_EQ(check("target_fps = " + text + "\n[max]\nlate = 0", file).exit_code, 2) << text;
  }
  EXPECT_THAT(check("[max]\nlate = 0\ntarget_fps = 60", file).err, HasSubstr("Move it to the top"));
}

TEST_F(TargetFlag, ReachesAnalyzeCompareAndBatch) {
  const std::string slow = steady(30);
  EXPECT_THAT(run_frameowl({"analyze", slow}).out, HasSubstr("30 FPS was assumed"));
  EXPECT_THAT(run_frameowl({"analyze", slow, "--target-fps", "60"}).out, HasSubstr("69 of 69 frames late"));
  EXPECT_THAT(run_frameowl({"compare", "--before", slow, "--after", steady(60), "--target-fps", "60"}).out,
              HasSubstr("frame cap"));
  // The second batch must not take the first one's rows.
  const std::string tables = folder.path("tables");
  for (const bool has_target : {false, true}) {
    std::vector<std::string> words = {"batch", slow, "-o", tables};
    if (has_target) words.insert(words.end(), {"--target-fps", "60"});
    ASSERT_EQ(run_frameowl(words).exit_code, 0);
    EXPECT_EQ(read_file(tables + "/culprits.csv").find("frame cap") != std::string::npos, has_target);
  }
}

}  // namespace
}  // namespace frameowl::test
