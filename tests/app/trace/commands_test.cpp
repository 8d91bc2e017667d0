#include <fcntl.h>
#include <gmock/gmock.h>

#include <cmath>

#include "app/phones/android_phones.h"
#include "app/trace/flight.h"
#include "app/trace/one_trace.h"
#include "base/clock.h"
#include "devices/android/tracing/session.h"
#include "model/raw_json.h"
#include "os/child_process.h"
#include "recording/reader.h"
#include "tests/support/android/simulated_android.h"
#include "tests/support/android/soon.h"
#include "tests/support/files.h"

namespace frameowl::tracing {
namespace {

using test::soon;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using Words = std::vector<std::string>;

const std::string kApp = "com.example.owl";
constexpr const char* kStalls = "jank_every = 1\njank_ms = 250\njank_cause = 'binder'\n";
constexpr const char* kAppTriggers = "jank_every = 0.5\njank_ms = 150\njank_cause = 'lock'\ntrigger_ms = 100";

Words operator+(Words first, const Words& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

class Rig : public test::SimulatedAndroid {
 public:
  using SimulatedAndroid::SimulatedAndroid;

  Words command(const Words& arguments) const {
    return environment() + Words{"FRAMEOWL_HOME=" + folder.path("home"), test::binary_path("frameowl")} +
           arguments;
  }
  Words trace(const Words& more) const { return Words{"trace", "--app", kApp, "-o", file} + more; }

  RawValue json(Words arguments, int exit_code = 0) {
    arguments.insert(arguments.begin() + 1, {"--json", "-"});
    const test::Finished result = test::run_program(command(arguments));
    EXPECT_EQ(result.exit_code, exit_code) << result.err;
    errors = result.err;
    return parse_json(result.out).value_or(RawValue());
  }

  // Returns once perfetto runs. Its JSON goes to result().
  std::unique_ptr<ChildProcess> start(Words arguments, int input = 0) {
    arguments.insert(arguments.begin() + 1, {"--json", folder.path("result.json")});
    const Descriptor nowhere(open("/dev/null", O_RDWR | O_CLOEXEC));
    auto child = std::make_unique<ChildProcess>(command(arguments),
                                                ChildOptions{.input = input != 0 ? input : nowhere.number(),
                                                             .output = nowhere.number(),
                                                             .errors = nowhere.number()});
    EXPECT_TRUE(soon([&] { return runs_of("perfetto") > 0 && !sim().files().written().empty(); }));
    return child;
  }
  RawValue result() const { return parse_json(test::read_file(folder.path("result.json"))).value(); }

  std::ptrdiff_t runs_of(const std::string& program) {
    return std::ranges::count(sim().history(), program, [](const Words& words) { return words[0]; });
  }
  bool is_clean() {
    return sim().files().written().empty() && soon([&] { return sim().jobs().empty(); });
  }

  test::TempDir folder;
  std::string file = folder.path("run.trace");
  std::string errors;
};

TEST(AndroidCommands, ListAndCheckAPhoneWithoutUsbmuxd) {
  Rig rig("12");
  EXPECT_EQ(to_json(rig.json({"devices"})["devices"].at(0)),
            R"({"id":")" + rig.serial() +
                R"(","platform":"android","name":"Frameowl Owl Phone","os":"12",)"
                R"("state":"ready","model":"owl","connection":"wifi","simulated":true,"problem":null})");
  EXPECT_EQ(rig.errors, "");
  EXPECT_EQ(
      to_json(rig.json({"apps"})["apps"]),
      R"([{"id":"com.example.owl","name":null,"version":"1.4.2","system":false,"pid":1001,"foreground":true}])");
  const RawValue diagnosis = rig.json({"doctor"});
  EXPECT_GT(diagnosis["checks"].items().size(), 10U);
  // This phone keeps its GPU's load from the shell.
  for (const RawValue& check : diagnosis["checks"].items()) {
    EXPECT_EQ(check["status"].text(), check["name"].text() == "GPU" ? "missing" : "ok")
        << check["name"].text();
  }
}

TEST(AndroidCommands, ExplainAPhoneThatHasNotAllowedUsAndHonourAndroidSerial) {
  Rig rig("14", "unauthorized");
  const sim::android::Simulator other({});
  rig.server().connect(other.address());
  EXPECT_EQ(rig.json({"doctor", "--device", rig.serial()}, 3)["device"]["state"].text(), "unauthorized");
  const auto apps_with = [&](const std::string& serial) {
    return test::run_program(Words{"env", "ANDROID_SERIAL=" + serial} + rig.command({"apps"}));
  };
  EXPECT_EQ(apps_with("").exit_code, 2);
  EXPECT_THAT(apps_with(other.address()).out, HasSubstr(kApp));
  EXPECT_THAT(apps_with(rig.serial()).err, HasSubstr("tap Allow"));
  EXPECT_THAT(apps_with("gone").err, HasSubstr("ANDROID_SERIAL names gone"));
}

TEST(AndroidCommands, StartAServerAsAdbDoesAndDoWithoutAdb) {
  const test::TempDir folder;
  const std::string port = std::to_string(LoopbackListener(0).address().port);
  const Words env = {"env",
                     "-i",
                     "HOME=" + folder.path(""),
                     "TMPDIR=" + folder.path(""),
                     "ADB_USB=0",
                     "ADB_EMU=0",
                     "ANDROID_ADB_SERVER_PORT=" + port,
                     "ADB_MDNS=0",
                     "USBMUXD_SOCKET_ADDRESS=UNIX:" + folder.path("none")};
  const Words list = {test::binary_path("frameowl"), "devices"};
  const test::Finished without = test::run_program(env + list);
  EXPECT_EQ(without.exit_code, 0);
  EXPECT_THAT(without.err, HasSubstr("adb is not installed"));

  const std::filesystem::path adb = devices::android::find_adb();
  EXPECT_THAT(test::run_program(env + Words{"PATH=" + adb.parent_path().string()} + list).err,
              testing::Not(HasSubstr("adb")));
  EXPECT_EQ(test::run_program(env + Words{adb, "kill-server"}).err, "");
}

TEST(Trace, NamesTheCauseAndPutsBackTheSettingOfAndroid10) {
  Rig rig("10", kStalls);
  const RawValue result = rig.json(rig.trace({"--duration", "1.6s"}));
  EXPECT_TRUE(result["source"]["simulated"].is_true());
  EXPECT_EQ(result["apps"].at(0)["incidents"].at(0)["cause"].text(), "binder");
  EXPECT_TRUE(rig.is_clean());
  EXPECT_EQ(rig.sim().properties()["persist.traced.enable"], "");
  EXPECT_EQ(rig.sim().properties()["init.svc.traced"], "stopped");
  rig.json(rig.trace({}), 2);
  EXPECT_THAT(rig.errors, HasSubstr("--force"));
}

TEST(Trace, GoesToStandardOutputAlone) {
  Rig rig;
  const Words arguments = {"trace", "--app", kApp, "--duration", "300ms", "-o", "-"};
  const test::Finished result = test::run_program(rig.command(arguments));
  EXPECT_EQ(result.exit_code, 0) << result.err;
  EXPECT_TRUE(rig.json({"analyze", rig.folder.write("out", result.out)})["health"]["complete"].is_true());
  rig.json(arguments, 2);
}

TEST(AndroidCommands, RefuseToOverwriteATraceBeforeTheyAskThePhone) {
  Rig rig;
  const std::string bytes = test::read_file(test::source_path("examples/scroll.perfetto-trace"));
  const std::string old = rig.folder.write("old", bytes);
  const std::size_t asked = rig.sim().history().size();
  for (const Words& arguments :
       {rig.trace({"--json", old}), Words{"doctor", "--capture", old},
        Words{"record", "--app", kApp, "--duration", "1", "-o", rig.file, "--json", old}}) {
    const test::Finished result = test::run_program(rig.command(arguments));
    EXPECT_EQ(result.exit_code, 2);
    EXPECT_THAT(result.err, HasSubstr("would overwrite"));
  }
  EXPECT_EQ(rig.sim().history().size(), asked);
  EXPECT_TRUE(test::read_file(old) == bytes);
}

TEST(Trace, SendsAnAppsNameAsText) {
  Rig rig;
  const std::string app = "a';touch /sdcard/x;'$(touch /sdcard/y)`id`\"&";
  rig.json({"trace", "--app", app, "-o", rig.file}, 2);
  EXPECT_THAT(rig.sim().history(), Contains(ElementsAre("dumpsys", "package", app)));
  EXPECT_TRUE(rig.is_clean());
}

TEST(Trace, DoesNotConcludeFromATraceWithoutTheApp) {
  Rig rig("16", "not-running");
  rig.json(rig.trace({"--duration", "200ms"}), 3);
  EXPECT_THAT(rig.errors, HasSubstr("Was it running"));
  EXPECT_TRUE(std::filesystem::exists(rig.file));
}

TEST(Trace, SaysWhatAConfigOrItsTraceLacks) {
  Rig rig("11");
  const std::string bare =
      "\xEF\xBB\xBF"
      "buffers { size_kb: 9000 fill_policy: DISCARD }\nduration_ms: 300\n";
  rig.json(rig.trace({"--config", rig.folder.write("bare.cfg", bare)}), 2);
  EXPECT_THAT(rig.errors, HasSubstr("data_sources"));
  EXPECT_EQ(rig.runs_of("perfetto"), 0);

  const std::string config =
      rig.folder.write("own.cfg", bare + R"(data_sources { config { name: "linux.ftrace" ftrace_config {
      atrace_categories: "view" atrace_categories: "thermal" ftrace_events: "power/gpu_idle" ftrace_events: "sched/*" } } })");
  const RawValue result = rig.json(rig.trace({"--config", config}), 3);
  EXPECT_THAT(rig.errors, HasSubstr("does not list the atrace category \"thermal\""));
  EXPECT_THAT(to_json(result["health"]), HasSubstr("unknown tracing category"));

  const RawValue probe =
      rig.json({"trace", "--app", kApp, "--probe", "--config", config, "--duration", "1.5s"});
  EXPECT_THAT(to_json(probe["setup_errors"]),
              testing::AllOf(HasSubstr("power/gpu_idle"), HasSubstr("thermal")));
  EXPECT_TRUE(probe["cpu_percent"].number());
  EXPECT_EQ(probe["daemons"].items().size(), 2U);
  EXPECT_GT(probe["mib_per_s"].number().value_or(0), 0.1);
  EXPECT_TRUE(rig.is_clean());
}

TEST(Trace, KeepsAFailedCommandAndACrashInTheTrace) {
  Rig rig;
  const auto child = rig.start(
      rig.trace({"--", "sh", "-c", R"(until [ -e "$0" ]; do sleep 0.1; done)", rig.folder.path("over")}));
  rig.sim().app().set_state(rig.sim().now(), sim::AppState::kCrashed);
  rig.sim().app().set_state(rig.sim().now(), sim::AppState::kForeground);
  rig.folder.write("over", "");
  EXPECT_EQ(child->wait(), 3);
  EXPECT_THAT(rig.result()["health"]["problems"].at(0)["message"].text(), HasSubstr("crashed"));

  rig.json(rig.trace({"--force", "--", "sh", "-c", "exit 7"}), 3);
  const RawValue health = rig.json({"analyze", rig.file})["health"];
  EXPECT_FALSE(health["complete"].is_true());
  EXPECT_EQ(health["problems"].at(0)["kind"].text(), "failed-run");
  EXPECT_THAT(health["problems"].at(0)["message"].text(), HasSubstr("code 7"));
}

TEST(Trace, LeavesNothingAfterCtrlCAndCleansUpAfterKill9) {
  Rig rig("10");
  const auto killed = rig.start(rig.trace({"--flight"}));
  killed->stop(Stop::kKill);
  killed->wait();
  EXPECT_TRUE(soon([&] { return rig.sim().jobs().empty(); }));
  const Words left = rig.sim().files().written();
  EXPECT_THAT(left, testing::Not(IsEmpty()));

  const auto next = rig.start(rig.trace({"--duration", "10m"}));
  EXPECT_TRUE(soon([&] { return rig.runs_of("perfetto") == 2; }));
  next->stop(Stop::kInterrupt);
  EXPECT_EQ(next->wait(), 3);
  EXPECT_EQ(rig.result()["health"]["problems"].at(0)["kind"].text(), "interrupted");
  EXPECT_TRUE(rig.is_clean());
  EXPECT_EQ(rig.sim().properties()["init.svc.traced"], "stopped");
}

TEST(Trace, ThatCannotBeSavedStaysOnThePhoneUntilItsOwnerRemovesIt) {
  Rig rig;
  const TraceOptions options = {
      .length = {200 * kMillisecond},
      .warn = [&](const Message& words) { rig.errors += words.english(); },
      .finish_saving = [] { throw Error(Error::Kind::kOutput, "the disk is full", ""); }};
  const Target target = Target::reach(phones::AndroidPhones(rig.options()), rig.serial(), kApp);
  EXPECT_THROW(record_trace(target, options, [](std::string_view) {}), Error);
  Words left = rig.sim().files().written();
  std::erase_if(left, [](const std::string& path) { return !path.ends_with(".trace"); });
  ASSERT_EQ(left.size(), 1U);
  EXPECT_THAT(rig.errors, HasSubstr(left[0]));
  EXPECT_EQ(devices::android::Workspace(rig.phone(), 36).unsaved(), left);
  rig.phone().run("rm " + left[0]);
  EXPECT_THAT(devices::android::Workspace(rig.phone(), 36).unsaved(), IsEmpty());
  EXPECT_TRUE(rig.is_clean());
}

TEST(Flight, LeavesOnThePhoneATraceThatItsRecordingNeverTook) {
  Rig rig("15", "smooth");
  const phones::AndroidPhones platform(rig.options());
  std::string warnings;
  std::atomic<bool> handed_over = false;
  {
    Ring ring(FlightPlan(Target::reach(platform, rig.serial(), kApp), {}),
              [&](const Message& words) { warnings += words.english(); });
    FlightRecorder flight(
        std::move(ring), steady_now(),
        {[&](FlightTrace&, const std::string&, const std::function<void()>&) { handed_over = true; }});
    flight.trigger(kKeyPress);
    EXPECT_TRUE(soon([&] { return handed_over.load(); }));
  }
  EXPECT_THAT(warnings, HasSubstr("adb pull /data/misc/perfetto-traces/frameowl-"));
  EXPECT_EQ(devices::android::Workspace(rig.phone(), 35).unsaved().size(), 1U);
}

TEST(Trace, EndsAnOrphanButLeavesALivingRunAndTheUsersFilesAlone) {
  Rig rig;
  const std::string own = "/data/misc/perfetto-traces/frameowl-mine.trace";
  rig.sim().files().write(own, "x");
  rig.phone().run(
      "perfetto --background --txt -c - -o /data/misc/perfetto-traces/frameowl-77-00c0ffee.1.trace",
      "buffers { size_kb: 64 }");
  {
    devices::android::Workspace first(rig.phone(), 36);
    EXPECT_EQ(first.leftovers(), 1);
    const std::string path = first.new_trace_path();
    rig.sim().files().write(path, "x");
    EXPECT_EQ(devices::android::Workspace(rig.phone(), 36).leftovers(), 0);
    EXPECT_THAT(rig.sim().files().written(), Contains(path));
  }
  EXPECT_THAT(rig.sim().files().written(), ElementsAre(own));
  EXPECT_TRUE(soon([&] { return rig.sim().jobs().empty(); }));
}

TEST(Flight, EndsWithThePlantedJankItsTraceAndItsCause) {
  Rig rig("16", "binder-stall");
  const Nanos start = steady_now();
  const std::string recording = rig.folder.path("run.frameowl");
  const auto child = rig.start(
      {"record", "--app", kApp, "--flight", "--trigger-on", "100ms", "--max-traces", "1", "-o", recording});
  EXPECT_TRUE(soon([&] { return rig.runs_of("trigger_perfetto") > 0; }));
  child->stop(Stop::kInterrupt);
  EXPECT_EQ(child->wait(), 0);
  EXPECT_TRUE(rig.is_clean());

  const recording::Reader reader(recording);
  const Attachment attached = reader.attachments().at(0);
  const RawValue described = parse_json(attached.description).value();
  EXPECT_EQ(described["trigger"].text(), "a frame of 250 ms");
  EXPECT_EQ(rig.result()["schema"].integer(), 1);
  const RawValue incident = rig.result()["runs"].at(0)["flight"]["traces"].at(0)["incidents"].at(0);
  EXPECT_EQ(incident["cause"].text(), "binder");
  // The bridge between the clocks errs by part of a round trip, which is shorter than the test.
  EXPECT_NEAR(incident["t"].number().value_or(NAN), to_seconds(attached.time),
              to_seconds(steady_now() - start));
  const Words extract = {"export", recording, "--attachment", std::to_string(attached.id), "-o", rig.file};
  EXPECT_EQ(rig.frameowl(extract).exit_code, 0);
  EXPECT_EQ(rig.frameowl(extract).exit_code, 0) << "over its own copy";
  const RawValue traced = rig.json({"analyze", rig.file})["apps"].at(0);
  EXPECT_EQ(traced["incidents"].at(0)["cause"].text(), "binder");
  const RawValue recorded = rig.json({"analyze", recording})["apps"].at(0);
  EXPECT_EQ(to_json(recorded["culprits"].at(0)), to_json(traced["culprits"].at(0)));
}

TEST(Flight, RunsBeforeTheFirstFrameAndSavesAJankThatOnlyTheClosingTickTells) {
  Rig rig("16", "jank_every = 0.2\njank_ms = 150");
  const std::string recording = rig.folder.path("run.frameowl");
  const auto child = rig.start({"record", "--app", kApp, "--trigger-on", "100ms", "-o", recording});
  const auto polls = [&] {
    return std::ranges::count_if(rig.sim().history(),
                                 [](const Words& words) { return words.back() == "/dev/null"; });
  };
  // The second poll of the files comes half a second before the first tick.
  EXPECT_TRUE(soon([&] { return polls() >= 2; }));
  child->stop(Stop::kInterrupt);
  EXPECT_EQ(child->wait(), 0);
  const RawValue flight = rig.result()["runs"].at(0)["flight"];
  EXPECT_THAT(flight["traces"].items(), testing::Not(IsEmpty()));
  EXPECT_EQ(flight["missed"].integer(), 0);
  const std::vector<Words> history = rig.sim().history();
  const auto first = [&](const char* word) {
    return std::ranges::find_if(history,
                                [&](const Words& words) { return std::ranges::count(words, word) > 0; }) -
           history.begin();
  };
  EXPECT_LT(first("perfetto"), first("SurfaceFlinger"));
}

TEST(Flight, GivesUpWhenAnOldPhoneRefusesWithoutAWord) {
  Rig rig("11");
  const std::string config =
      "unique_session_name: \"taken\" buffers { size_kb: 64 } data_sources { config { name: \"linux.ftrace\" "
      "} }";
  rig.phone().run("perfetto --background --txt -c - -o /data/misc/perfetto-traces/theirs", config);
  const RawValue result =
      rig.json(rig.trace({"--flight", "--config", rig.folder.write("own.cfg", config)}), 3);
  EXPECT_THAT(result["failure"].text(), HasSubstr("keeps ending at once"));
}

TEST(Flight, ArmsAgainAfterEachTriggerOfTheAppUpToItsCap) {
  Rig rig("12", kAppTriggers);
  const RawValue traces = rig.json(rig.trace({"--preset", "flight-recorder", "--max-traces", "2"}))["traces"];
  ASSERT_EQ(traces.items().size(), 2U);
  EXPECT_EQ(traces.at(1)["trigger"].text(), "app_ui_jank");
  EXPECT_EQ(traces.at(1)["incidents"].at(0)["cause"].text(), "lock");
  EXPECT_EQ(traces.at(1)["file"].text(), rig.folder.path("run-2.trace"));
  EXPECT_TRUE(rig.is_clean());
}

// On a phone of its own, whose ten triggers a day no other run has used.
TEST(Flight, SavesNoTraceThatIsLargerThanItsCap) {
  Rig rig("12", kAppTriggers);
  const RawValue capped = rig.json(rig.trace({"--flight", "--max-mb", "0.01"}));
  EXPECT_EQ(capped["missed"].integer(), 1);
  EXPECT_THAT(capped["traces"].items(), IsEmpty());
  EXPECT_TRUE(rig.is_clean());
}

TEST(Flight, OutlivesAnUnplugAndSavesAtAKey) {
  Rig rig("15", "smooth");
  const auto [keyboard, input] = socket_pair();
  const auto child = rig.start(rig.trace({"--flight", "--max-traces", "1"}), input.number());
  rig.sim().set_unplugged(true);
  EXPECT_TRUE(soon([&] { return rig.sim().jobs().empty(); }));
  rig.sim().set_unplugged(false);
  EXPECT_TRUE(soon([&] { return rig.runs_of("perfetto") == 2; }));
  EXPECT_EQ(write(keyboard.number(), "t", 1), 1);
  EXPECT_EQ(child->wait(), 0);
  EXPECT_EQ(rig.result()["traces"].at(0)["trigger"].text(), "a key press");
  EXPECT_TRUE(rig.is_clean());
}

}  // namespace
}  // namespace frameowl::tracing
