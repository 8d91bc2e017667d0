#include <gmock/gmock.h>
#include <rapidcheck.h>

#include <csignal>

#include "analysis/analyze.h"
#include "app/trace/trace_config.h"
#include "base/error.h"
#include "capture_config/presets.h"
#include "devices/android/tracing/perfetto_log.h"
#include "devices/android/tracing/workspace.h"
#include "import/open_run.h"
#include "import/perfetto/run_notes.h"
#include "sim/android/phone.h"
#include "sim/android/shell.h"
#include "tests/support/files.h"

namespace frameowl::tracing {
namespace {

namespace adb = devices::android;
using testing::Contains;
using testing::ElementsAre;
using testing::Field;
using testing::FieldsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

const std::string kApp = "com.example.owl";
const std::string kPath = "/data/misc/perfetto-traces/t";
constexpr const char* kStalls = "jank_every = 1\njank_ms = 250\njank_cause = 'binder'\n";
constexpr const char* kFtrace = R"(data_sources { config { name: "linux.ftrace" ftrace_config {
  atrace_categories: "sched" atrace_categories: "view" atrace_categories: "binder_driver" } } }
)";

// The simulated perfetto on a clock that moves only while it waits.
class Rig {
 public:
  Rig(const std::string& os, const std::string& scenario)
      : phone({.os = os, .scenario = sim::parse_scenario(scenario, "test", {}), .clock = [this] {
                 return now_;
               }}) {}

  // `script` runs at each of `times`, and SIGTERM comes at `stop`.
  adb::PerfettoLog record(std::string config, std::vector<Nanos> times = {}, const std::string& script = "",
                          Nanos stop = kMaxTime) {
    sim::android::Job job;
    std::string log;
    const auto while_waiting = [&] {
      now_ += 50 * kMillisecond;
      if (now_ >= stop) job.signal = SIGTERM;
      sim::android::Job other;
      if (std::ranges::count(times, now_) > 0) sim::android::run_script(phone, other, script, {});
    };
    status = sim::android::run_script(phone, job, "perfetto --txt -c - -o " + kPath,
                                      {.in = [&] { return std::exchange(config, {}); },
                                       .err = [&](std::string_view text) { log += text; },
                                       .flush = while_waiting});
    return adb::PerfettoLog::parse(log, kPath);
  }

  Run trace(const std::string& path = kPath) {
    return read_any_trace(open_memory(phone.files().read(path)), path, 1);
  }

 private:
  Nanos now_ = 0;

 public:
  sim::android::Phone phone;
  int status = 0;
};

std::string preset(const char* name, int android) {
  return config::preset(name, kApp, config::android_version(android));
}

std::string triggered(const std::string& mode, const std::string& settings = "") {
  return std::string("buffers { size_kb: 9000 }\n") + kFtrace + "trigger_config { trigger_mode: " + mode +
         " trigger_timeout_ms: 2000 triggers { name: \"a\" stop_delay_ms: 200 " + settings + " } }";
}

std::string refusal(const std::function<void()>& work) {
  try {
    work();
  } catch (const Error& error) {
    return error.what();
  }
  return "none";
}

TEST(SimulatedPerfetto, ShowsTheModelsFramesAndThePlantedCause) {
  const std::pair<const char*, const char*> cases[] = {{"16", ""}, {"12", "refresh_hz = 120"}, {"11", ""}};
  for (const auto& [os, more] : cases) {
    SCOPED_TRACE(os);
    Rig rig(os, std::string(kStalls) + more);
    rig.record(
        config_for_trace({}, kApp, config::android_version(std::stoi(os)), {2200 * kMillisecond}).text);
    const frameowl::Run trace = rig.trace();
    const Analysis analysis = analyze(trace, {.app = kApp});
    EXPECT_TRUE(trace.capture.simulated);
    EXPECT_TRUE(analysis.health.complete);
    const App& app = analysis.apps.at(0);
    EXPECT_EQ(app.pid, rig.phone.app().at(0).pid);
    // The first three began before the trace did.
    EXPECT_EQ(app.frames.size(), rig.phone.app().frames({0, 2200 * kMillisecond}).size() - 3);
    ASSERT_EQ(app.incidents.size(), 2U);
    for (int i = 0; i < 2; ++i) {
      EXPECT_EQ(app.incidents[i].cause(), Cause::kBinder);
      EXPECT_NEAR(to_ms(app.incidents[i].lost), 235, 15);
      EXPECT_NEAR(to_ms(app.incidents[i].span.end - sim::android::kBoottimeAtStart), 1000 * (i + 1), 35);
    }
  }
}

TEST(SimulatedPerfetto, KeepsTheEndInARingAndTheStartInADiscardingBuffer) {
  for (const bool ring : {true, false}) {
    Rig rig("14", "jank_every = 0");
    rig.record(std::string(kFtrace) + "duration_ms: 2000 buffers { size_kb: 1024 " +
               (ring ? "}" : "fill_policy: DISCARD }"));
    const frameowl::Run trace = rig.trace();
    EXPECT_THAT(trace.capture.losses,
                Contains(Field(&Loss::kind, ring ? Loss::Kind::kBufferWrapped : Loss::Kind::kBufferFull)));
    EXPECT_EQ(trace.sched_span.end - sim::android::kBoottimeAtStart > 1900 * kMillisecond, ring);
    EXPECT_THAT(trace.surface_frames, IsEmpty());
  }
}

TEST(SimulatedPerfetto, ObeysTriggersAndTheirFilters) {
  const std::vector<Nanos> times = {500 * kMillisecond, kSecond, 1500 * kMillisecond};
  const auto files = [&](const std::string& config, const std::string& script = "trigger_perfetto a") {
    Rig rig("16", "fps = 0");
    std::vector<std::string> names;
    for (const auto& trace : rig.record(config, times, script).written)
      names.push_back(trace.path.substr(kPath.size() - 1));
    EXPECT_EQ(rig.status, 0);
    return names;
  };
  EXPECT_THAT(files(triggered("STOP_TRACING")), ElementsAre("t"));
  EXPECT_THAT(files(triggered("CLONE_SNAPSHOT")), ElementsAre("t.0", "t.1", "t.2"));
  EXPECT_THAT(files(triggered("CLONE_SNAPSHOT", "max_per_24_h: 2")), ElementsAre("t.0", "t.1"));
  EXPECT_THAT(files(triggered("STOP_TRACING"), "trigger_perfetto b"), IsEmpty());
  EXPECT_THAT(files(triggered("STOP_TRACING", "producer_name_regex: \"perfetto_cmd\"")), IsEmpty());

  Rig rig("14", "trigger_ms = 100\n" + std::string(kStalls));
  rig.record(preset("flight-recorder", 14));
  EXPECT_THAT(perfetto::find_triggers(rig.phone.files().read(kPath)),
              ElementsAre(FieldsAre("app_ui_jank", sim::android::kBoottimeAtStart + kSecond)));
  EXPECT_EQ(rig.phone.now(), 2 * kSecond);
}

TEST(SimulatedPerfetto, RefusesAsAPhoneDoes) {
  Rig rig("12", "");
  EXPECT_FALSE(rig.record("\xEF\xBB\xBF" + preset("jank", 12)).connected);
  EXPECT_EQ(rig.status, 1);
  EXPECT_TRUE(rig.record("duration_ms: 1 " + triggered("STOP_TRACING")).refused);
  EXPECT_EQ(rig.status, 0);
  EXPECT_THAT(rig.phone.files().written(), IsEmpty());
}

TEST(TraceConfig, IsFittedWithoutABomOrTheUsersOwnOutput) {
  const ConfigChoice choice{.text = std::string("\xEF\xBB\xBF") +
                                    "duration_ms: 9 ;\r\noutput_path: \"/x\"\r\nbuffers { size_kb: 64 }" +
                                    kFtrace + "# end"};
  const ReadyConfig ready = config_for_trace(choice, kApp, config::android_version(14), {3 * kSecond});
  EXPECT_EQ(ready.duration, 3 * kSecond);
  EXPECT_THAT(ready.text, Not(testing::AnyOf(HasSubstr("\xEF"), HasSubstr("output_path"), HasSubstr(";"))));
  EXPECT_THAT(config_for_flight(choice, kApp, config::android_version(14), "x").text,
              HasSubstr("STOP_TRACING"));
  EXPECT_THAT(config_for_flight(choice, kApp, config::android_version(15), "x").text,
              HasSubstr("CLONE_SNAPSHOT"));
  EXPECT_THAT(config_for_trace({}, kApp, {}, {60 * kSecond}).text,
              testing::AllOf(HasSubstr("write_into_file: true"), Not(HasSubstr("DISCARD"))));
  EXPECT_THAT(refusal([] { config_for_flight({"jank"}, kApp, {}, "x"); }), HasSubstr("ring"));
  for (int android = 10; android <= 16; ++android) {
    EXPECT_EQ(refusal([&] { config_for_flight({}, kApp, config::android_version(android), "x"); }), "none");
    EXPECT_EQ(refusal([&] {
                config_for_probe({"flight-recorder"}, kApp, config::android_version(android), kSecond);
              }),
              "none");
  }
}

TEST(TraceConfig, TakesEveryPublishedOneThatLintPasses) {
  SKIP_WITHOUT_SHARED();
  for (const auto& entry :
       std::filesystem::directory_iterator(test::shared_path("captures/android/configs"))) {
    const std::string text = test::read_file(entry.path());
    const bool passes = config::count_errors(config::lint(text, {}).problems) == 0;
    EXPECT_EQ(refusal([&] { config_for_probe({.text = text}, kApp, {}, kSecond); }) == "none", passes)
        << entry.path();
  }
}

TEST(PerfettoLog, TakesOnlyWholeLinesAboutOurFiles) {
  const std::string text =
      "\x1b[90mperfetto_cmd.cc:604 \x1b[0m \x1b[39mConnected to the Perfetto traced service, TTL: 5s\x1b[0m\n"
      "[401.122]    perfetto_cmd.cc:1213 Wrote 542 bytes into /p.0\r\n"
      "[401.122]    perfetto_cmd.cc:1213 Wrote 7 bytes into /p;x\n"
      "[401.122]    perfetto_cmd.cc:1150 Final flush unsuccessful.\n"
      "[402.000]    perfetto_cmd.cc:1213 Wrote 0 bytes into /p\n";
  EXPECT_THAT(adb::PerfettoLog::parse(text, "/p"), FieldsAre(true, false, ElementsAre(FieldsAre("/p.0", 542)),
                                                             ElementsAre("Final flush unsuccessful.")));
  EXPECT_TRUE(rc::check([&](std::size_t cut) {
    for (const auto& trace : adb::PerfettoLog::parse(text.substr(0, cut % text.size()), "/p").written)
      RC_ASSERT(trace.path == "/p.0");
  }));
}

TEST(WorkspaceName, IsNeverThatOfAUsersFileOrMoreThanOneWord) {
  EXPECT_THAT(adb::WorkspaceName::of_file("frameowl-812-00c0ffee.1.trace.0").value(),
              FieldsAre("frameowl-812-00c0ffee", "812"));
  for (const char* file :
       {"frameowl-run.trace", "frameowl-1-2.trace", "frameowl-1-00c0ffee", "frameowl--00c0ffee.x"}) {
    EXPECT_FALSE(adb::WorkspaceName::of_file(file)) << file;
  }
  EXPECT_TRUE(rc::check([](const std::string& noise, std::size_t at) {
    std::string file = "frameowl-812-00c0ffee.1";
    const auto name = adb::WorkspaceName::of_file(file.insert(at % file.size(), noise));
    if (name) RC_ASSERT(name->text.find_first_not_of("0123456789abcdef-rmowl") == std::string::npos);
  }));
}

TEST(RunNotes, ComeBackFromATrace) {
  Rig rig("16", "fps = 0");
  rig.record(preset("cpu", 16), {}, "", 100 * kMillisecond);
  const std::string file = rig.phone.files().read(kPath);
  EXPECT_TRUE(rc::check([&](const std::string& name, const std::string& value) {
    const std::string noted = file + perfetto::encode_run_notes({{{name, value}}, {value}});
    const Capture capture = read_any_trace(open_memory(noted), "trace", 1).capture;
    RC_ASSERT(capture.tags.at(name) == value);
    RC_ASSERT(capture.failures.at(0) == value);
    RC_ASSERT(capture.losses.empty());
  }));
}

}  // namespace
}  // namespace frameowl::tracing
