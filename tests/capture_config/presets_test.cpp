#include "capture_config/presets.h"

#include <gmock/gmock.h>

#include "base/error.h"
#include "capture_config/settings.h"
#include "tests/capture_config/configs.h"

namespace frameowl::config {
namespace {

Node parsed(std::string_view name, int android, std::string_view app = "com.example.owl") {
  return lint(preset(name, app, android_version(android)), {}).document.root;
}

const Node& source_of(const Node& root, std::string_view name) { return *sources_named(root, name).at(0); }

TEST(Presets, HaveNoProblemOnTheirAndroidOrALaterOne) {
  for (const std::string_view name : preset_names()) {
    for (int android = name == "cpu" ? 11 : 10; android <= 16; ++android) {
      const std::string text = preset(name, "com.example.owl", android_version(android));
      EXPECT_THAT(problems_of(text, android), testing::IsEmpty()) << name << android;
      EXPECT_EQ(count_errors(lint(text, phone(16)).problems), 0) << name << android;
      EXPECT_EQ(text.find("drain_period_ms") != std::string::npos, name == "flight-recorder");
    }
  }
}

TEST(Presets, TheStreamOfCausesHasNoProblemAndNoEnd) {
  for (int android = 10; android <= 16; ++android) {
    const config::Linted linted =
        lint(causes_config("com.example.owl", android_version(android)), phone(android));
    EXPECT_EQ(count_errors(linted.problems), 0) << android;
    EXPECT_TRUE(linted.document.root.is_true("write_into_file"));
    EXPECT_EQ(linted.document.root.number("duration_ms"), 0U);
  }
}

TEST(Presets, JankKeepsFramesApartFromScheduling) {
  const Node root = parsed("jank", 14);
  EXPECT_EQ(root.number("duration_ms"), 5000);
  const auto buffers = root.all("buffers");
  ASSERT_EQ(buffers.size(), 2);
  EXPECT_EQ(buffers[0]->number("size_kb"), 65536);
  EXPECT_FALSE(is_ring(*buffers[0]));
  EXPECT_EQ(buffers[1]->number("size_kb"), 4096);
  EXPECT_TRUE(is_ring(*buffers[1]));
  EXPECT_EQ(source_of(root, kFtraceSource).number("target_buffer"), 0);
  EXPECT_EQ(source_of(root, kFrameTimelineSource).number("target_buffer"), 1);
  EXPECT_EQ(source_of(root, "linux.sys_stats").block("sys_stats_config").number("vmstat_period_ms"), 1000);
}

TEST(Presets, RecordTheWakersAndTheHeatThatAUserBuildAllows) {
  for (const int android : {10, 11, 12, 16}) {
    const Node root = parsed("jank", android);
    const Node& events = source_of(root, kFtraceSource).block("ftrace_config");
    EXPECT_EQ(events.has("ftrace_events", "sched/sched_wakeup"), android < 12);
    EXPECT_EQ(events.has("ftrace_events", "sched/sched_waking"), android >= 12);
    EXPECT_EQ(events.has("ftrace_events", "thermal/thermal_temperature"), android >= 12);
  }
}

TEST(Presets, ProfilersSampleAtTheirRates) {
  EXPECT_EQ(source_of(parsed("memory", 12), "android.heapprofd")
                .block("heapprofd_config")
                .number("sampling_interval_bytes"),
            4096);
  EXPECT_EQ(source_of(parsed("cpu", 12), "linux.perf")
                .block("perf_event_config")
                .block("timebase")
                .number("frequency"),
            100);
  EXPECT_EQ(
      source_of(parsed("cpu", 11), "linux.perf").block("perf_event_config").number("sampling_frequency"),
      100);
}

TEST(Presets, FlightRecorderWaitsForItsTrigger) {
  const Node root = parsed("flight-recorder", 14);
  EXPECT_EQ(trigger_mode(root), "STOP_TRACING");
  EXPECT_EQ(trigger_mode(parsed("flight-recorder", 15)), "CLONE_SNAPSHOT");
  EXPECT_EQ(root.block("trigger_config").number("trigger_timeout_ms"), 3'600'000);
  const Node& trigger = root.block("trigger_config").block("triggers");
  EXPECT_EQ(trigger.text("name"), "app_ui_jank");
  EXPECT_EQ(trigger.text("producer_name_regex"), R"(perfetto_cmd_producer|com\.example\.owl([:-].*)?)");
  EXPECT_EQ(trigger.number("stop_delay_ms"), 1000);
  EXPECT_EQ(trigger.number("max_per_24_h"), 10);
  EXPECT_EQ(root.block("incremental_state_config").number("clear_period_ms"), 10'000);
  EXPECT_EQ(root.all("buffers").at(1)->number("size_kb"), 8192);
  for (const char* name : {"track_event", "linux.process_stats"})
    EXPECT_EQ(source_of(root, name).number("target_buffer"), 1);
  const Node& ftrace = source_of(root, kFtraceSource).block("ftrace_config");
  EXPECT_EQ(ftrace.all("atrace_apps").size(), 1);
  EXPECT_EQ(kernel_buffer(ftrace).kb_per_cpu, 4096);
  EXPECT_EQ(kernel_buffer(ftrace).drain_ms, 250);
}

TEST(Presets, AnAppNameStaysText) {
  const std::string app = R"(a" } duration_ms: 1 # $(b) \ [)";
  EXPECT_THAT(problems_of(preset("flight-recorder", app, android_version(12))), testing::IsEmpty());
  EXPECT_EQ(
      source_of(parsed("flight-recorder", 12, app), kFtraceSource).block("ftrace_config").text("atrace_apps"),
      app);
}

TEST(Presets, RefuseWhatCannotWork) {
  for (const char* app : {"", "*", "a,b", "a\nb"}) EXPECT_THROW(parsed("jank", 12, app), Error) << app;
  EXPECT_THROW(parsed("junk", 12), Error);
  EXPECT_THROW(parsed("cpu", 10), Error);
}

}  // namespace
}  // namespace frameowl::config
