#include <gmock/gmock.h>

#include "base/error.h"
#include "tests/capture_config/configs.h"
#include "tests/support/files.h"

namespace frameowl::config {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::StartsWith;

struct Mistake {
  std::string config;
  std::string problem;
  std::string advice;
  int android = 0;
};

void expect_each_alone(const std::vector<Mistake>& mistakes) {
  for (const Mistake& mistake : mistakes) {
    EXPECT_THAT(problems_of(mistake.config, mistake.android),
                ElementsAre(AllOf(StartsWith(mistake.problem), HasSubstr(mistake.advice))))
        << mistake.config;
  }
}

std::string with_source(const std::string& name, const std::string& settings = "") {
  return config_with(source(name, settings));
}

std::string triggered(const std::string& trigger, const std::string& mode = "STOP_TRACING") {
  return "trigger_config { trigger_mode: " + mode + " trigger_timeout_ms: 1000 triggers { name: \"t\" " +
         trigger + " } }";
}

TEST(Lint, AcceptsWhatAPhoneAccepts) {
  for (const char* lines :
       {"", "duration_ms 5", "duration_ms:5;", "duration_ms: 5 # why\r", "notify_traceur: true# why",
        "builtin_data_sources: { };", "builtin_data_sources:{}", "duration_ms:\n  5",
        R"(unique_session_name: "a \"b\" \\ \n # // é")", "unique_session_name: \"two\nlines\"",
        "bugreport_score: -1", "duration_ms: 5.0"}) {
    EXPECT_THAT(problems_of(config_with(lines), 12), IsEmpty()) << lines;
  }
  EXPECT_THAT(problems_of("activate_triggers: \"t\""), IsEmpty());
  EXPECT_THAT(problems_of(config_with(triggered("producer_name_regex: \"perfetto_.*|app\""))), IsEmpty());
}

TEST(Lint, KnowsWhichWakeUpsAUserBuildAllows) {
  const std::string waking = ftrace("ftrace_events: \"sched/sched_waking\"") + kBuffer;
  EXPECT_THAT(problems_of(waking, 11), ElementsAre(HasSubstr("no-wakers")));
  EXPECT_THAT(problems_of(waking + kFrames, 12), IsEmpty());
  EXPECT_THAT(problems_of(ftrace(R"(ftrace_events: "sched/*" ftrace_events: "task/*")") + kBuffer, 11),
              IsEmpty());
}

TEST(Lint, CatchesPublishedMistakesWithTheirFix) {
  expect_each_alone({
      {config_with("ftrace_events: \"sched/sched_switch\""), "1 error misplaced-field",
       "data_sources { config { ftrace_config { ftrace_events"},
      {with_source("linux.process_stats", "process_stats_config { proc_stats_walk_cache_enabled: true }"),
       "1 error unknown-field", "proc_stats_cache_ttl_ms"},
      {with_source("android.heapprofd", "heapprofd_config { adaptive_sampling: true }"),
       "1 error unknown-field", "adaptive_sampling_shmem_threshold"},
      {with_source("linux.perf", "perf_event_config { scope: SCOPE_TARGET_PROCESS }"),
       "1 error unknown-field", "scope { target_cmdline"},
      {with_source("linux.perf", "perf_event_config { callstack_sampling { scope: SCOPE_TARGET_PROCESS } }"),
       "1 error wrong-type", "scope { target_cmdline"},
      {with_source("android.heapprofd", "heapprofd_config { target_pid: 12 }"), "1 error unknown-field",
       "pid or process_cmdline"},
      {with_source("android.lmkd"), "1 warning unknown-source", "atrace_apps: \"lmkd\""},
      {with_source("android.perfetto.traced_perf"), "1 warning unknown-source", "linux.perf"},
      {config_with_ftrace("ftrace_events: \"power/gpu_idle\""), "1 warning unknown-event",
       "power/gpu_frequency"},
      {config_with_ftrace("ftrace_events: \"lowmemorykiller_dump_task\""), "1 warning unknown-event",
       "lowmemory_kill"},
      {config_with_ftrace("ftrace_events: \"fence/*\""), "1 warning old-event", "dma_fence/*"},
      {config_with_ftrace(R"(ftrace_events: "sched_switch" ftrace_events: "task/task_rename")"),
       "1 warning new-threads", "task/task_newtask"},
      {ftrace() + kBuffer, "1 warning no-frame-source", "android.surfaceflinger.frametimeline"},
      {config_with(triggered("producer_name_regex: \"perfetto\"")), "1 warning trigger-producer",
       "perfetto_cmd_producer"},
      {kBuffer + "duration_ms: 10000", "1 error no-data-source", "data_sources { config {"},
  });
}

TEST(Lint, ChecksNamesAndValuesAgainstTheSchema) {
  expect_each_alone({
      {config_with("\n\nduration: 5"), "3 error unknown-field", "did you mean \"duration_ms\"?"},
      {"buffers { size_mb: 64 fill_policy: DISCARD }" + kFrames + ftrace(), "1 error unknown-field",
       "\"size_kb\"?"},
      {config_with("buffers { size_kb: 4 fill_policy: RING }"), "1 error unknown-value", "\"RING_BUFFER\"?"},
      {config_with("buffers { size_kb: 4 fill_policy: 1 }"), "1 error wrong-type", "DISCARD, RING_BUFFER"},
      {config_with("duration_ms: 5s"), "1 error wrong-type", "plain decimal"},
      {config_with("duration_ms: 5,000"), "1 error wrong-type", "\"5,000\""},
      {config_with("duration_ms { }"), "1 error wrong-type", "not a block"},
      {config_with("duration_ms: 1\nduration_ms: 2"), "2 error repeated-field", "line 1"},
      {config_with("duration_ms: 4294967296"), "1 warning number-range", "wraps"},
      {config_with("duration_ms: -1"), "1 warning number-range", "wraps"},
      {config_with("duration_ms: 1.5"), "1 warning number-range", "cuts"},
      {config_with("[some.extension] { a: 1 }"), "1 warning unknown-field", "not checked"},
      {config_with_ftrace("duration_ms: 5"), "1 error misplaced-field", "at the top level"},
  });
}

TEST(Lint, KnowsWhatEachAndroidHas) {
  const std::string throttled = config_with_ftrace("throttle_rss_stat: true");
  EXPECT_THAT(problems_of(throttled, 13), IsEmpty());
  EXPECT_THAT(problems_of(ftrace() + kBuffer, 11), IsEmpty());
  expect_each_alone({
      {throttled, "1 error newer-than-phone", "v22 (Android 13)", 12},
      {ftrace("compact_sched { enabled: true }") + kBuffer, "1 error newer-than-phone", "(Android 11)", 10},
      {config_with_ftrace("print_filter { rules { allow: true } }"), "1 error newer-than-phone",
       "print_filter", 13},
      {config_with_ftrace("tracing_cpumask: \"f\""), "1 warning newer-than-phone", "some Android 16", 16},
      {config_with(triggered("", "CLONE_SNAPSHOT")), "1 error newer-than-phone", "CLONE_SNAPSHOT", 13},
      {config_with("compress_from_cli: true"), "1 error removed", "v41", 15},
      {config_with("compress_from_cli: true"), "1 warning removed", "v41"},
      {config_with("unique_session_name: \"a\" \"b\""), "1 error newer-than-phone", "v58", 15},
      {kFrames + ftrace() + kBuffer, "1 warning newer-than-phone", "needs Android 12", 11},
      {ftrace("atrace_categories: \"thermal\"") + kBuffer, "1 warning newer-than-phone", "thermal", 11},
  });
  EXPECT_THROW(android_version(9), Error);
  EXPECT_THROW(android_version(34), Error);
}

TEST(Lint, WarnsOfWhatRecordsNothingOrCostsMuch) {
  expect_each_alone({
      {"buffers { size_kb: 1024 fill_policy: DISCARD }\nwrite_into_file: true\n" + kFrames + ftrace(),
       "1 warning streamed-discard", "RING_BUFFER"},
      {with_source("linux.proces_stats"), "1 warning unknown-source", "\"linux.process_stats\"?"},
      {with_source("linux.process_stats", "sys_stats_config { }"), "1 warning ignored-settings",
       "linux.sys_stats"},
      {config_with("data_sources { config { } }"), "1 warning unnamed-source", "name"},
      {kFrames + kBuffer, "1 warning no-frame-source", "\"gfx\" and \"view\""},
      {config_with_ftrace("ftrace_events: \"sched/cpu_idle\""), "1 warning unknown-event",
       "\"power/cpu_idle\"?"},
      {config_with_ftrace("atrace_categories: \"dalvic\""), "1 warning unknown-category", "\"dalvik\"?"},
      {config_with_ftrace("atrace_categories: \"gfx,am\""), "1 warning unknown-category", "once for each"},
      {config_with_ftrace("atrace_apps: \"*\""), "1 warning all-apps", "name your app"},
      {config_with_ftrace("ftrace_events: \"raw_syscalls/sys_enter\""), "1 warning high-volume", "sys_enter"},
      {config_with_ftrace("buffer_size_kb: 65536"), "1 warning kernel-buffer", "512 MiB"},
      {config_with_ftrace("drain_period_ms: 5000"), "1 warning kernel-buffer", "lose events"},
      {config_with_ftrace("drain_period_ms: 10"), "1 warning drain-period", "100 times a second"},
      {"buffers { size_kb: 1024 }\n" + kFrames + ftrace(), "1 warning ring-without-clearing",
       "clear_period_ms"},
      {config_with("trigger_config { triggers { name: \"t\" } }"), "1 warning trigger", "trigger_mode"},
  });
}

TEST(Lint, RefusesWhatTheServiceRefuses) {
  expect_each_alone({
      {kFrames + ftrace(), "1 error no-buffer", "size_kb"},
      {config_with("buffers { fill_policy: DISCARD }"), "1 error buffer-size", "size_kb"},
      {with_source("track_event", "target_buffer: 1"), "1 error buffer-index", "the last is 0"},
      {with_source("track_event", "target_buffer_name: \"b\""), "1 error buffer-index", "\"b\""},
      {config_with("duration_ms: 604800001"), "1 error duration", "604800000"},
      {config_with("duration_ms: 5\n" + triggered("")), "1 error trigger", "duration_ms"},
      {"write_into_file: true\n" + triggered("") + "\nbuffers { size_kb: 1024 }\n" + kFrames + ftrace(),
       "1 error trigger", "write_into_file"},
      {config_with(triggered("} triggers { name: \"t\"")), "1 error trigger", "two triggers"},
      {config_with(triggered("producer_name_regex: \"*\"")), "1 error trigger-producer", ".*"},
      {config_with("trigger_config { trigger_mode: START_TRACING triggers { } }"), "1 error trigger",
       "trigger_timeout_ms"},
      {config_with("trigger_config { use_clone_snapshot_if_available: true }"), "1 error trigger",
       "STOP_TRACING"},
      {config_with("enable_extra_guardrails: true buffers { size_kb: 131072 fill_policy: DISCARD }"),
       "1 error guardrails", "131072"},
      {config_with("enable_extra_guardrails: true buffers { size_kb: 5 fill_policy: DISCARD }"),
       "1 error guardrails", "multiple of 4"},
  });
}

TEST(Lint, PointsAtTheLineThatBrokeTheStructure) {
  expect_each_alone({
      {config_with("unique_session_name: \"open"), "1 error syntax", "closing quote"},
      {config_with("duration_ms:\nflush_period_ms: 5"), "1 error syntax", "no value"},
      {config_with("\n}"), "2 error syntax", "closes no block"},
      {kBuffer + "data_sources {\n  config {\n    name: \"track_event\"\n}\n", "3 error syntax",
       "never closed"},
  });
}

TEST(Lint, ReportsEveryProblemInOneRun) {
  EXPECT_THAT(problems_of(config_with("// a\nduration_m: 1,\nwrite_into_file: 7\n" +
                                      source("track_event", "target_buffer: 3"))),
              ElementsAre(StartsWith("1 error syntax"), StartsWith("2 error unknown-field"),
                          StartsWith("2 error syntax"), StartsWith("3 error wrong-type"),
                          StartsWith("4 error buffer-index")));
}

TEST(Lint, KeepsControlCharactersOutOfMessages) {
  EXPECT_THAT(problems_of(with_source("\x1b[2J")), ElementsAre(HasSubstr("\\x1b[2J")));
}

TEST(Lint, HasLimits) {
  std::string deep;
  for (int i = 0; i < 65; ++i) deep += "a { ";
  EXPECT_THROW(lint(deep, {}), Error);
  EXPECT_THROW(lint(std::string("\xFF\xFE"
                                "b\0",
                                4),
                    {}),
               Error);
  const std::vector<std::string> problems = problems_of(kBuffer + std::string(5000, ','));
  EXPECT_EQ(problems.size(), 1001);
  EXPECT_THAT(problems.back(), HasSubstr("too-many-problems"));
}

TEST(Lint, GivesRealConfigsAnErrorOnlyWhereAPhoneDoes) {
  SKIP_WITHOUT_SHARED();
  int count = 0;
  for (const auto& entry :
       std::filesystem::directory_iterator(test::shared_path("captures/android/configs"))) {
    const std::string text = test::read_file(entry.path());
    const std::size_t errors = entry.path().stem() == "upstream_bad_config" ? 1 : 0;
    for (const int android : {0, 12, 16})
      EXPECT_EQ(count_errors(lint(text, phone(android)).problems), errors) << entry.path();
    EXPECT_EQ(fix(text, {}).text, text) << entry.path();
    ++count;
  }
  EXPECT_GE(count, 23);
}

}  // namespace
}  // namespace frameowl::config
