// Saved dumps and benchmarks that leave out a part of their run pass no gate.
#include "tests/import/support/dumps.h"

#include <gmock/gmock.h>

#include "tests/support/files.h"
#include "tests/support/program.h"

namespace frameowl::test {
namespace {

using testing::HasSubstr;

constexpr int kUndecided = 3;

class GatedDumps : public testing::Test {
 protected:
  Finished check(const std::string& limit, const std::string& text, const std::string& app = "") const {
    std::vector<std::string> words = {"check", folder_.write("run", text), "--budget",
                                      folder_.write("budget.toml", "[max]\n" + limit)};
    if (!app.empty()) words.insert(words.end(), {"--app", app});
    return run_frameowl(words);
  }

  Finished compared(const std::string& before, const std::string& after) const {
    return run_frameowl({"compare", "--before", folder_.write("before", before), "--after",
                         folder_.write("after", after), "--json", "-"});
  }

  // Five iterations, each of so many frames in time and so many with the other overrun.
  static std::string overruns(std::size_t in_time, std::size_t others, double other) {
    std::vector<double> one(in_time, -5);
    one.resize(in_time + others, other);
    const std::vector<std::string> runs(5, fmt::format("[{}]", fmt::join(one, ",")));
    return fmt::format(
        R"({{"benchmarks": [{{"name": "scroll", "metrics": {{"gcCount": {{"runs": [1, 1, 1, 1, 1]}}}},
           "sampledMetrics": {{"frameOverrunMs": {{"runs": [{}]}}}}}}]}})",
        fmt::join(runs, ","));
  }

  const TempDir folder_;
};

TEST_F(GatedDumps, ARangeThatEndsInsideAFreezePassesNothing) {
  std::string dump = "16666667\n";
  for (Nanos frame = 0; frame < 120; ++frame)
    dump += fmt::format("{0}\t{0}\t{0}\n",
                        100 * kSecond + frame * kSecond / 60 + (frame >= 60 ? 2 * kSecond : 0));
  dump += '\n';
  const auto exit_code = [&](const char* limits, const char* to) {
    return run_frameowl({"check", folder_.write("run", dump), "--to", to, "--budget",
                         folder_.write("budget.toml", limits)})
        .exit_code;
  };
  for (const char* limits : {"[max]\njank = 0", "[max]\nframe_time_max_ms = 50", "[min]\nfps = 55"}) {
    EXPECT_EQ(exit_code(limits, "0.9"), 0) << limits;
    EXPECT_EQ(exit_code(limits, "2.5"), kUndecided) << limits;
  }
  EXPECT_EQ(exit_code("[max]\njank = 0", "1.2"), kUndecided);
}

TEST_F(GatedDumps, AnAppThatRestartedIsNotJudgedByOneOfItsProcesses) {
  const std::string later = summary_of(900, 0, 2, "43 [com.owl]");
  const std::string both = summary_of(100, 60) + later;
  const Finished unnamed = check("late_percent = 5", both);
  EXPECT_EQ(unnamed.exit_code, kUndecided);
  EXPECT_THAT(unnamed.out, HasSubstr("(43, 42)"));
  EXPECT_EQ(check("late_percent = 5", both, "com.owl").exit_code, kUndecided);
  EXPECT_EQ(check("late_percent = 5", both, "42").exit_code, 1);
  EXPECT_EQ(check("late_percent = 5", both, "43").exit_code, 0);
  EXPECT_EQ(check("late_percent = 5", summary_of(0, 0) + later).exit_code, 0);
  EXPECT_EQ(check("late_percent = 5", summary_of(100, 60, 1, "42 [com.bat]") + later).exit_code, 0);
  EXPECT_EQ(compared(summary_of(900, 90), both).exit_code, kUndecided);
}

TEST_F(GatedDumps, NorIsItInATrace) {
  const auto frames_of = [](int pid, double start) {
    std::string text;
    for (int frame = 0; frame < 30; ++frame) {
      const double time = start + frame / 60.0;
      text += fmt::format(
          "com.owl-{0} ({0}) [000] ...1 {1:.6f}: tracing_mark_write: B|{0}|Choreographer#doFrame\n"
          "com.owl-{0} ({0}) [000] ...1 {2:.6f}: tracing_mark_write: E|{0}\n",
          pid, time, time + 0.002);
    }
    return text;
  };
  const std::string first = "# tracer: nop\n" + frames_of(4200, 100);
  EXPECT_EQ(check("frozen = 0", first).exit_code, 0);
  const Finished restarted = check("frozen = 0", first + frames_of(4300, 101));
  EXPECT_EQ(restarted.exit_code, kUndecided);
  EXPECT_THAT(restarted.out, HasSubstr("(4200, 4300)"));
}

TEST_F(GatedDumps, ImpossibleValuesPutWhatIsMadeOfThemInDoubt) {
  for (const double impossible : {9e12, -9e5}) {
    const std::string lacking = overruns(49, 1, impossible);
    EXPECT_EQ(check("late_percent = 5", lacking).exit_code, kUndecided);
    EXPECT_EQ(check("frame_overrun_ms_p99 = 0", lacking).exit_code, kUndecided);
    EXPECT_EQ(check("gc_count = 1", lacking).exit_code, 0);
    EXPECT_EQ(compared(overruns(40, 10, 30), lacking).exit_code, kUndecided);
  }
  EXPECT_EQ(check("late_percent = 5", overruns(49, 1, 30)).exit_code, 0);
}

TEST_F(GatedDumps, OverrunsAloneTellThatABenchmarkDrewLess) {
  const Finished fewer = compared(overruns(40, 10, 30), overruns(10, 0, 0));
  EXPECT_EQ(fewer.exit_code, kUndecided);
  EXPECT_THAT(fewer.out, HasSubstr("drew-less"));
  EXPECT_EQ(compared(overruns(40, 10, 30), overruns(50, 0, 0)).exit_code, 0);
}

}  // namespace
}  // namespace frameowl::test
