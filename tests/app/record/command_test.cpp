#include <fcntl.h>
#include <gmock/gmock.h>

#include <csignal>
#include <nlohmann/json.hpp>
#include <random>
#include <thread>

#include "app/record/replay.h"
#include "app/record/run_watch.h"
#include "os/child_process.h"
#include "recording/reader.h"
#include "recording/writer.h"
#include "sim/ios/simulator.h"
#include "tests/support/files.h"
#include "tests/support/program.h"

namespace frameowl::recorder {
namespace {

using State = RecordingInfo::State;
using Words = std::vector<std::string>;
using testing::ElementsAre;
using testing::HasSubstr;

class RecordCommand : public testing::Test {
 protected:
  Words frameowl(const Words& arguments) const {
    Words words{"env", "USBMUXD_SOCKET_ADDRESS=" + simulator.address(),
                "FRAMEOWL_TUNNEL_DAEMON=" + simulator.tunnel_daemon_address(),
                "FRAMEOWL_HOME=" + folder.path("home"), program};
    words.insert(words.end(), arguments.begin(), arguments.end());
    return words;
  }
  Words record(const std::string& output, Words arguments = {}) const {
    arguments.insert(arguments.begin(),
                     {"record", "--app", "com.example.owl", "--timeout", "60", "-o", output});
    return frameowl(arguments);
  }

  // Returns once it has shown a tick. What it shows is in OUTPUT.log.
  static std::unique_ptr<ChildProcess> start(const Words& words, const std::string& output) {
    const Descriptor log(open((output + ".log").c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0600));
    auto process =
        std::make_unique<ChildProcess>(words, ChildOptions{.output = log.number(), .errors = log.number()});
    while (ticks_shown(output) == 0 && !process->poll())
      std::this_thread::sleep_for(std::chrono::milliseconds(20));
    return process;
  }
  static std::size_t ticks_shown(const std::string& output) {
    std::istringstream log(test::read_file(output + ".log"));
    std::size_t count = 0;
    for (std::string line; std::getline(log, line);) count += line.find(" | ") != std::string::npos ? 1 : 0;
    return count;
  }

  sim::IphoneSimulator simulator{{{"16.0"}, sim::load_scenario("default", sim::iphone_states())}};
  test::TempDir folder;
  std::string path = folder.path("run.frameowl");
  std::string program = test::binary_path("frameowl");
};

TEST_F(RecordCommand, RecordsForItsDurationAndReplaysUntilAValueIsChanged) {
  const test::Finished run = test::run_program(record(path, {"--duration", "2s", "--tag", "build=a=b"}));
  ASSERT_EQ(run.exit_code, 0) << run.err;
  EXPECT_THAT(run.err, HasSubstr("(simulated)"));
  EXPECT_THAT(run.out, HasSubstr("0:02 | "));
  const Recording recording = recording::Reader(path).read_all();
  EXPECT_EQ(recording.info.state, State::kFinished);
  EXPECT_EQ(recording.info.duration, 2 * kSecond);
  EXPECT_EQ(recording.info.tags.at("build"), "a=b");
  EXPECT_EQ(test::run_frameowl({"replay", path}).exit_code, 0);

  EXPECT_THAT(test::run_program(record(path)).err, HasSubstr("exists already"));
  EXPECT_THAT(test::run_frameowl({"export", path, "--format", "csv", "-o", path}).err,
              HasSubstr("would overwrite"));

  const std::string forged = folder.path("forged.frameowl");
  recording::Writer writer(forged, recording.info, false);
  recording::Reader(path).for_each_entry([&](const RawEvent& event) { writer.add(event); },
                                         [&](Tick tick) {
                                           if (tick.time == 2 * kSecond) tick.samples.at(0).value = 1234;
                                           writer.add(tick);
                                         });
  writer.finish(recording.info);
  const test::Finished changed = test::run_frameowl({"replay", forged});
  EXPECT_EQ(changed.exit_code, 1);
  EXPECT_THAT(changed.out, HasSubstr("stored:  1234"));
}

TEST_F(RecordCommand, PassesNoGateOnceABitOfItsFileHasFlipped) {
  ASSERT_EQ(test::run_program(record(path, {"--duration", "5s"})).exit_code, 0);
  std::string bytes = test::read_file(path);
  bytes[bytes.size() / 2] ^= 4;
  const std::string budget = folder.write("budget.toml", "[max]\njank = 100\n");
  const test::Finished checked =
      test::run_frameowl({"check", folder.write("flipped", bytes), "--budget", budget});
  EXPECT_EQ(checked.exit_code, 3);
  EXPECT_THAT(checked.out, HasSubstr("damaged"));
}

TEST_F(RecordCommand, TakesMarksFromAnyScriptAndEndsCleanlyAtCtrlC) {
  EXPECT_THAT(test::run_program(frameowl({"mark", "early"})).err, HasSubstr("no recording is running"));
  const auto process = start(record(path), path);
  EXPECT_EQ(recording::Reader(path).info().state, State::kRunning);
  EXPECT_THAT(test::run_program(record(path, {"--force"})).err, HasSubstr("being recorded"));
  EXPECT_EQ(test::run_program(frameowl({"mark", "boss fight"})).exit_code, 0);
  process->stop(Stop::kInterrupt);
  EXPECT_EQ(process->wait(), 0);
  const recording::Reader reader(path);
  EXPECT_EQ(reader.info().state, State::kFinished);
  EXPECT_THAT(reader.marks(), testing::Contains(testing::Field(&Mark::text, "boss fight")));
  EXPECT_FALSE(std::filesystem::exists(path + "-live") || std::filesystem::exists(path + "-wal"));
}

TEST_F(RecordCommand, LosesNoTickThatItShowedToTwentyKills) {
  std::mt19937 random(1);
  std::vector<std::thread> runs;
  runs.reserve(20);
  for (int number = 0; number < 20; ++number) {
    runs.emplace_back([this, output = path + std::to_string(number), delay = random() % 1500] {
      const auto process = start(record(output, {"--metrics", "ios.frame.fps,ios.foreground.gpu.*"}), output);
      std::this_thread::sleep_for(std::chrono::milliseconds(delay));
      process->stop(Stop::kKill);
      ASSERT_EQ(process->wait(), -SIGKILL) << test::read_file(output + ".log");
      EXPECT_FALSE(std::filesystem::exists(output + "-live"));
      const Replay again = replay(output);
      EXPECT_EQ(again.info.state, State::kInterrupted);
      EXPECT_GE(again.ticks, ticks_shown(output));
      EXPECT_EQ(again.differences, 0U);
    });
  }
  for (std::thread& run : runs) run.join();
}

TEST_F(RecordCommand, StopsWithAMessageWhenTheFileCannotGrow) {
  Words words = record(path);
  words.insert(words.begin(), {"sh", "-c", R"(ulimit -f 24; exec "$@")", "sh"});
  const test::Finished run = test::run_program(words);
  EXPECT_EQ(run.exit_code, 2);
  EXPECT_THAT(run.err, HasSubstr("cannot write " + path));
  EXPECT_EQ(replay(path).info.state, State::kInterrupted);
  EXPECT_GT(replay(path).events, 0U);
  EXPECT_TRUE(recording::Reader(path).read_all().damaged.empty());
}

TEST_F(RecordCommand, ReplacesAWholeSeriesOfRunsAndNothingElse) {
  const Words earlier = {"run-1", "run-3", "run-01", "run-12"};
  const Words others = {"run", "run-2024", "run-old", "rerun-3"};
  for (const Words& names : {earlier, others}) {
    for (const std::string& name : names)
      recording::Writer(folder.path(name + ".frameowl"), {}, false).finish({});
  }
  const auto is_there = [&](const std::string& name) {
    return std::filesystem::exists(folder.path(name + ".frameowl"));
  };
  const Words twice = {"--repeat", "2", "--duration", "1s", "--force"};
  std::filesystem::remove(folder.path("run-1.frameowl"));
  EXPECT_THAT(test::run_program(record(path, {twice.begin(), twice.end() - 1})).err,
              HasSubstr("exists already"));
  Words absent = record(path, twice);
  *std::ranges::find(absent, "com.example.owl") = "com.example.absent";
  EXPECT_EQ(test::run_program(absent).exit_code, 2);
  EXPECT_TRUE(is_there("run-3"));

  ASSERT_EQ(test::run_program(record(path, twice)).exit_code, 0);
  EXPECT_EQ(std::ranges::count_if(earlier, is_there), 1);
  EXPECT_TRUE(is_there("run-1") && is_there("run-2") && std::ranges::all_of(others, is_there));
}

TEST_F(RecordCommand, RepeatsATestCommandAndMarksTheRunInWhichItFails) {
  // It passes in the warm-up and in the first run.
  const std::string script = R"("$0" mark test && mkdir "$1/a" || mkdir "$1/b" || exit 7)";
  const test::Finished run = test::run_program(
      record(path, {"--repeat", "2", "--warmup", "1", "--cool-to", "60", "--metrics", "ios.frame.fps",
                    "--json", "-", "--tag", "a=b", "--", "sh", "-c", script, program, folder.path("")}));
  EXPECT_EQ(run.exit_code, 3) << run.err;
  const nlohmann::json runs = nlohmann::json::parse(run.out)["runs"];
  ASSERT_EQ(runs.size(), 2U);
  EXPECT_FALSE(std::filesystem::exists(folder.path("run-warmup.frameowl")));
  const recording::Reader first(folder.path("run-1.frameowl"));
  EXPECT_THAT(first.info().failures, ElementsAre());
  EXPECT_THAT(first.marks(), testing::Contains(testing::Field(&Mark::kind, Mark::kScene)));
  EXPECT_THAT(recording::Reader(runs[1]["file"]).info().failures,
              ElementsAre("the command sh exited with code 7"));
}

TEST_F(RecordCommand, FollowsACrashToTheEndAndDoesNotConcludeWithoutTheApp) {
  const auto wait_to_show = [&](const std::string& text, ChildProcess& process) {
    while (test::read_file(path + ".log").find(text) == std::string::npos && !process.poll())
      std::this_thread::sleep_for(std::chrono::milliseconds(20));
  };
  const auto process = start(record(path), path);
  wait_to_show("MiB", *process);
  simulator.phone().app().set_state(simulator.phone().now(), sim::AppState::kCrashed);
  wait_to_show("crash", *process);
  process->stop(Stop::kInterrupt);
  EXPECT_EQ(process->wait(), 0);
  EXPECT_THAT(test::read_file(path + ".log"), HasSubstr("will not pass a gate: crash"));

  std::filesystem::remove(path + ".log");
  const auto without = start(record(path, {"--force"}), path);
  wait_to_show("(not-running)", *without);
  without->stop(Stop::kInterrupt);
  EXPECT_EQ(without->wait(), 3);
  EXPECT_THAT(test::read_file(path + ".log"), HasSubstr("Warning: the app was not running"));
}

TEST(RunWatch, ForgivesALateAppAndAPhoneThatComesBack) {
  RunWatch watch;
  watch.see({kSecond, {{{"app.cpu"}, Measured::missing("not-running")}, {{"device.cpu"}, 9.0}}});
  EXPECT_THAT(watch.shortfalls({}),
              ElementsAre(testing::Property(&Message::english, HasSubstr("not running"))));
  watch.see({2 * kSecond, {{{"app.cpu"}, 0.0}}, {}, {{0, "disconnected"}}});
  EXPECT_THAT(watch.shortfalls({}),
              ElementsAre(testing::Property(&Message::english, HasSubstr("did not come back"))));
  watch.see({3 * kSecond, {}, {}, {{0, "reconnected"}}});
  EXPECT_THAT(watch.shortfalls({}), ElementsAre());
}

TEST_F(RecordCommand, RecordsThroughALinkAndExportsOverAnExportButNoTrace) {
  const std::string link = folder.path("latest.frameowl");
  std::filesystem::create_symlink(path, link);
  ASSERT_EQ(test::run_program(record(link, {"--", program, "mark", "feed"})).exit_code, 0);
  EXPECT_TRUE(std::filesystem::is_symlink(link));

  const std::string output = folder.path("out");
  for (const char* format :
       {"xlsx", "sqlite", "sqlite", "xlsx", "perfetto", "perfetto", "csv", "jsonl", "csv"})
    EXPECT_EQ(test::run_frameowl({"export", path, "--format", format, "-o", output}).exit_code, 0) << format;
  const std::string trace = test::read_file(test::source_path("examples/scroll.perfetto-trace"));
  folder.write("out", trace);
  EXPECT_EQ(test::run_frameowl({"export", path, "--format", "perfetto", "-o", output}).exit_code, 2);
  EXPECT_TRUE(test::read_file(output) == trace);
  EXPECT_EQ(test::run_frameowl({"export", path, "--format", "csv", "-o", output, "--force"}).exit_code, 0);
}

TEST_F(RecordCommand, RefusesBadArgumentsAndLeavesNoFile) {
  for (const auto& [arguments, message] : std::vector<std::pair<Words, std::string>>{
           {{"--duration", "soon"}, "is not a time"},
           {{"--duration", "0"}, "too short"},
           {{"--tag", "nightly"}, "no name and value"},
           {{"--json", path}, "would overwrite the recording"},
           {{"--repeat", "3"}, "when each run ends"},
           {{"--metrics", "ios.frame.fsp"}, "ios.frame.fsp"},
       }) {
    const test::Finished run = test::run_program(record(path, arguments));
    EXPECT_EQ(run.exit_code, 2);
    EXPECT_THAT(run.err, HasSubstr(message));
  }
  EXPECT_TRUE(std::filesystem::is_empty(folder.path("")));
}

}  // namespace
}  // namespace frameowl::recorder
