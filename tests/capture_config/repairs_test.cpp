#include <gmock/gmock.h>

#include "tests/capture_config/configs.h"

namespace frameowl::config {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;
using Pairs = std::vector<std::pair<std::string, std::string>>;

void expect_repair(const std::string& before, const std::string& after) {
  const Fixed fixed = fix(before, {});
  EXPECT_EQ(fixed.text, after);
  EXPECT_FALSE(fixed.repaired.empty()) << before;
  EXPECT_THAT(problems_of(fixed.text), IsEmpty()) << before;
}

TEST(Repairs, BringOtherFormsToThePhones) {
  for (const auto& [before, after] : Pairs{
           {"\xEF\xBB\xBF# a", "# a"},
           {"// why", "# why"},
           {"/* a\n b */ duration_ms: 5", "# a\n# b \n duration_ms: 5"},
           {"duration_ms: 5, # why", "duration_ms: 5 # why"},
           {"duration_ms: 5;;", "duration_ms: 5;"},
           {"duration_ms: 5# why", "duration_ms: 5 # why"},
           {"duration_ms = 5", "duration_ms : 5"},
           {"duration_ms:\xC2\xA0"
            "5",
            "duration_ms: 5"},
           {"duration_ms: 0x10", "duration_ms: 16"},
           {"duration_ms: 1e4", "duration_ms: 10000"},
           {"duration_ms: \"5\"", "duration_ms: 5"},
           {"durationMs: 5", "duration_ms: 5"},
           {"duratoin_ms: 5", "duration_ms: 5"},
           {"duration_ms: 5\nduration_ms: 5\n", "duration_ms: 5\n"},
           {"notify_traceur: True", "notify_traceur: true"},
           {"compression_type: \"compression_type_deflate\"", "compression_type: COMPRESSION_TYPE_DEFLATE"},
           {"incremental_state_config{clear_period_ms: 5}", "incremental_state_config {clear_period_ms: 5 }"},
           {"builtin_data_sources < >", "builtin_data_sources { }"},
           {"unique_session_name: 'a\"b'", R"(unique_session_name: "a\"b")"},
           {"unique_session_name: “a”", "unique_session_name: \"a\""},
           {"unique_session_name: a.b", "unique_session_name: \"a.b\""},
           {R"(unique_session_name: "a\.b")", R"(unique_session_name: "a\\.b")"},
           {"adb shell perfetto \\\n  -c - --txt <<EOF\nduration_ms: 5\nEOF",
            "# adb shell perfetto \\\n  # -c - --txt <<EOF\nduration_ms: 5\n# EOF"},
       }) {
    expect_repair(config_with(before), config_with(after));
  }
}

TEST(Repairs, UnrollListsAndRespellNames) {
  for (const auto& [before, after] : Pairs{
           {"atrace_apps: [\"a\", # first\n 'b']", "atrace_apps: \"a\" # first\n atrace_apps: \"b\""},
           {"atrace_apps: []", ""},
           {"ftrace_events: \"sched/sched_wakin\"", "ftrace_events: \"sched/sched_waking\""},
           {"ftrace_events: \"sched:sched_waking\"", "ftrace_events: \"sched/sched_waking\""},
           {"atrace_categories: \"GFX\"", "atrace_categories: \"gfx\""},
       }) {
    expect_repair(config_with_ftrace(before), config_with_ftrace(after));
  }
  expect_repair(config_with(source("android.perfetto.traced_perf")), config_with(source("linux.perf")));
}

TEST(Repairs, LeaveAChoiceToTheAuthor) {
  for (const char* lines :
       {"duration_s: 5", "duration: 5", "duration_ms: 5s", "duration_ms: 5,000", "buffers { size_mb: 4 }",
        "duration_ms: 1 duration_ms: 2", "duration_ms: 1 duraton_ms: 2", "write_into_file: 2",
        "} ftrace_events: \"sched/sched_switch\""}) {
    const Fixed fixed = fix(config_with(lines), {});
    EXPECT_EQ(fixed.text, config_with(lines));
    EXPECT_GT(count_errors(fixed.remaining), 0) << lines;
  }
}

TEST(Repairs, MoveFtraceSettingsIntoTheOneBlock) {
  const std::string opening = "data_sources {\n  config {\n    name: \"linux.ftrace\"\n    ftrace_config {\n";
  const std::string settings = "      atrace_categories: \"view\"\n      ftrace_events: \"print\"\n";
  const std::string rest = "    }\n  }\n}\n" + kBuffer + kFrames;
  const std::string misplaced = "atrace_categories: \"view\"\nftrace_events: \"print\"\n";
  expect_repair(misplaced + opening + rest, opening + settings + rest);
  expect_repair(misplaced + kBuffer + kFrames, opening + settings + rest);
  const Fixed without_block = fix(misplaced + source("linux.ftrace") + kBuffer + kFrames, {});
  EXPECT_THAT(problems_of(without_block.text), IsEmpty());
}

TEST(Repairs, KeepTheCommentsOfWhatTheyRemove) {
  const std::string lmkd = "data_sources {\n  # kills\n  config { name: \"android.lmkd\" }\n}\n";
  expect_repair(
      lmkd + config_with_ftrace(""),
      "# kills\n" +
          source(
              "linux.ftrace",
              R"(ftrace_config { atrace_categories: "view"   atrace_apps: "lmkd"  ftrace_events: "oom/oom_score_adj_update" })") +
          kBuffer + kFrames);
  expect_repair(config_with(source("linux.process_stats",
                                   "process_stats_config { proc_stats_walk_cache_enabled: true # why\n}")),
                config_with(source("linux.process_stats", "process_stats_config {  # why\n}")));
}

TEST(Repairs, FollowTheFilesLineEnds) {
  EXPECT_THAT(fix("ftrace_events: \"print\"\r\n", {}).text, HasSubstr("data_sources {\r\n  config {\r\n"));
  EXPECT_EQ(fix("# a\rduration_ms: 5\r", {}).text, "# a\nduration_ms: 5\n");
}

}  // namespace
}  // namespace frameowl::config
