// Runs each command with --lang zh, and looks for English in all that it prints.
#include <gmock/gmock.h>

#include <regex>
#include <set>

#include "base/text.h"
#include "sim/ios/simulator.h"
#include "tests/support/android/simulated_android.h"
#include "tests/support/runs/runs.h"

namespace frameowl::test {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;

// The lines in which a plain word in lower case follows another word.
std::vector<std::string> english_in(const std::string& text) {
  static const std::regex code(
      // Code and commands.
      R"(`[^`]*`|"[^"]*"|frameowl [ -~]*|(adb|config|qualify) \w+|)"
      // The names of threads and slices.
      R"(binder transaction|Jit thread pool|JIT compiling|Texture upload|)"
      // What the phone, zlib and the reader of TOML say themselves.
      R"(Failed to (start.*kperf|create a Ktrace session)|unknown header flags set|行：(Error while|Encountered).*)");
  static const std::regex two_words(R"((^|[^-\w./:#'])[A-Za-z]+ [a-z]{2,}($|[^-\w./#(]|\.($| )))");
  std::vector<std::string> lines;
  for (const std::string_view line : lines_of(text)) {
    if (std::regex_search(std::regex_replace(std::string(line), code, "~"), two_words))
      lines.emplace_back(line);
  }
  return lines;
}

class Chinese : public testing::Test {
 protected:
  Chinese() {
    std::filesystem::copy(source_path("examples/scroll.perfetto-trace"), folder_.path("scroll.trace"));
  }

  // In the test's folder, with the phones that have been attached.
  Finished run(std::string_view line) const {
    std::vector<std::string> command = {"sh",
                                        "-c",
                                        R"(cd "$0" && exec env "$@")",
                                        folder_.path(),
                                        "FRAMEOWL_HOME=" + folder_.path("home"),
                                        "USBMUXD_SOCKET_ADDRESS=" + folder_.path("nobody")};
    command.insert(command.end(), phones_.begin(), phones_.end());
    command.push_back(binary_path("frameowl"));
    for (const std::string_view word : words_of(line)) command.emplace_back(word);
    return run_program(command);
  }

  void expect_chinese(const std::string& line, const std::set<int>& exit_codes) const {
    const Finished finished = run("--lang zh " + line);
    const std::string all = finished.out + finished.err;
    EXPECT_TRUE(exit_codes.contains(finished.exit_code)) << line << ": " << finished.exit_code << "\n" << all;
    EXPECT_TRUE(std::ranges::any_of(all, [](unsigned char byte) { return byte >= 0xE4; }))
        << line << ": " << all;
    for (const std::string& english : english_in(all)) ADD_FAILURE() << line << ": " << english;
  }
  void expect_chinese(std::initializer_list<const char*> lines, const std::set<int>& exit_codes) const {
    for (const char* line : lines) expect_chinese(line, exit_codes);
  }

  void attach(const sim::IphoneSimulator& iphone) {
    phones_ = {"USBMUXD_SOCKET_ADDRESS=" + iphone.address(),
               "FRAMEOWL_TUNNEL_DAEMON=" + iphone.tunnel_daemon_address()};
  }

  TempDir folder_;
  std::vector<std::string> phones_;
};

TEST_F(Chinese, TheSearchFindsEnglishWhereThereIsSome) {
  for (const char* line : {"--help", "analyze scroll.trace", "analyze none", "doctor"}) {
    const Finished finished = run(line);
    EXPECT_GE(english_in(finished.out + finished.err).size(), 2U) << line;
  }
  EXPECT_THAT(english_in("无法读取：Permission denied"), testing::SizeIs(1));
}

TEST_F(Chinese, IsChosenBeforeOrAfterTheCommandButNotInAnotherProgramsWords) {
  const std::string expected = run("--lang zh config lint none").err;
  EXPECT_THAT(expected, HasSubstr("无法读取"));
  for (const char* line : {"config --lang zh lint none", "config lint none --lang=zh"})
    EXPECT_EQ(run(line).err, expected);
  EXPECT_THAT(run("config lint none --lang en").err, HasSubstr("cannot be read"));
  EXPECT_THAT(run("record -- test --lang zh").err, HasSubstr("is required"));
  for (const char* line : {"devices --lang fr", "devices --lang"}) {
    EXPECT_EQ(run(line).exit_code, 2);
    EXPECT_THAT(run(line).err, HasSubstr("--lang en or --lang zh"));
  }
}

TEST_F(Chinese, ChangesNoIdAndNoNameOfAField) {
  const auto ids = [&](const std::string& line) {
    static const std::regex field(R"re("\w+":|"(id|kind|cause|rule|status|verdict|blame)":"[-\w.]*")re");
    const std::string json = std::regex_replace(run(line).out, std::regex(R"(": )"), "\":");
    return std::vector<std::string>(std::sregex_token_iterator(json.begin(), json.end(), field), {});
  };
  for (const std::string line : {"analyze scroll.trace --json -", "doctor --json -"}) {
    EXPECT_THAT(ids(line), testing::Not(IsEmpty()));
    EXPECT_EQ(ids(line + " --lang zh"), ids(line));
  }
}

TEST_F(Chinese, Help) {
  expect_chinese({"--help", "manual", "manual --man"}, {0});
  const std::string manual = run("manual").out;
  int commands = 0;
  for (std::string_view line : lines_of(manual)) {
    if (!take_prefix(line, "## ") || std::isupper(line.front()) != 0) continue;
    expect_chinese(std::string(line) + " --help", {0});
    ++commands;
  }
  EXPECT_GE(commands, 20);
}

TEST_F(Chinese, BadUsage) {
  expect_chinese({"",
                  "analyse",
                  "scroll.trace",
                  "config",
                  "analyze",
                  "analyze a b",
                  "analyze a --jsno b",
                  "analyze a --app",
                  "analyze a --app b --app c",
                  "analyze a --json --html b",
                  "analyze a --threads x",
                  "analyze a --threads 0",
                  "analyze a --from soon",
                  "completion fish",
                  "metrics none",
                  "metrics --platform x",
                  "config preset x --app a",
                  "serve --port 70000",
                  "config preset cpu --app a --android 10",
                  "record --app a -o b --duration 1ms",
                  "record --app a -o b --repeat 3",
                  "trace --app a",
                  "trace --app a -o b --trigger-on 100",
                  "qualify verify none",
                  "query scroll.trace select*from[none]",
                  "batch none -o tables",
                  "check scroll.trace",
                  "compare --before a"},
                 {2});
}

TEST_F(Chinese, BadFiles) {
  folder_.write("empty", "");
  folder_.write("text", "a = [");
  folder_.write("packed.gz", "\x1f\x8b\x08 no more");
  for (const std::string file : {"none", "empty", "text", "packed.gz"}) {
    for (const std::string command : {"analyze ", "replay ", "export -o out.csv ", "config estimate "})
      expect_chinese(command + file, {2});
    expect_chinese("compare --before scroll.trace --after " + file, {2, 3});
    expect_chinese("check scroll.trace --budget " + file, {2});
  }
  expect_chinese({"analyze scroll.trace --app none", "analyze scroll.trace --from 900",
                  "analyze scroll.trace --json scroll.trace", "analyze scroll.trace --html none/a.html"},
                 {2});
}

TEST_F(Chinese, Files) {
  write_recording(folder_, "a.frameowl", {});
  write_recording(folder_, "b.frameowl",
                  {.seed = 1, .level_frame_ms = 40, .missing_ticks = 20, .draws_until = 24});
  write_totals(folder_, "gfxinfo.txt", "com.example.owl", 9);
  write_benchmarks(folder_, "benchmarkData.json", {{"cold", {500, 505, 495}}});
  const std::string trace = read_file(folder_.path("scroll.trace"));
  folder_.write("cut.trace", trace.substr(0, trace.size() / 2));
  expect_chinese({"analyze scroll.trace", "analyze cut.trace", "analyze a.frameowl", "analyze b.frameowl",
                  "analyze gfxinfo.txt", "analyze benchmarkData.json", "batch . -o tables", "metrics",
                  "metrics ios.app.cpu.* --markdown", "metrics --numbers", "metrics ios.app.cpu.usage",
                  "export b.frameowl -o b.csv"},
                 {0});
  ASSERT_EQ(run("check --init a.frameowl --budget budget.toml").exit_code, 0);
  expect_chinese(
      {"compare --before a.frameowl --after b.frameowl", "compare --before scroll.trace --after cut.trace",
       "compare --before a.frameowl --after b.frameowl --markdown -",
       "check b.frameowl --budget budget.toml"},
      {1, 3});
}

TEST_F(Chinese, Configs) {
  folder_.write("bad.cfg", "buffers { size_mb: 3 }\nduration_ms: 'x'\nftrace_events: [\"a\"]\n// note\n");
  folder_.write("good.cfg", run("config preset flight-recorder --app a.b --lang zh").out);
  expect_chinese({"config preset jank --app a.b", "config lint good.cfg", "config estimate good.cfg",
                  "config estimate good.cfg --trace scroll.trace"},
                 {0});
  expect_chinese({"config lint bad.cfg --android 10", "config lint bad.cfg --fix"}, {1});
}

TEST_F(Chinese, NoPhone) {
  expect_chinese({"devices", "apps", "doctor", "record --app a -o b", "trace --app a -o b", "mark a"},
                 {0, 2, 3});
}

TEST_F(Chinese, Iphones) {
  for (const std::string& state : sim::iphone_states()) {
    // That one waits for a tap on the phone.
    if (state == "untrusted") continue;
    const sim::IphoneSimulator broken({{"26"}, sim::load_scenario(state, sim::iphone_states())});
    attach(broken);
    expect_chinese("doctor --timeout 2s", {0, 3});
  }
  const sim::IphoneSimulator iphone({{"16.0"}, sim::load_scenario("default", sim::iphone_states())});
  attach(iphone);
  expect_chinese({"devices", "apps", "doctor", "record --app com.example.owl --duration 2s -o a.frameowl",
                  "replay a.frameowl", "analyze a.frameowl", "qualify status"},
                 {0});
  expect_chinese({"record --app com.example.ow -o b.frameowl", "record --app com.example.owl -o a.frameowl",
                  "record --app com.example.owl -o c.frameowl -- false", "trace --app com.example.owl -o d"},
                 {2, 3});
}

TEST_F(Chinese, AndroidPhones) {
  const SimulatedAndroid android;
  phones_ = android.environment();
  expect_chinese({"devices", "apps", "doctor", "trace --app com.example.owl --duration 2s -o a.trace",
                  "trace --app com.example.owl --probe --duration 1s",
                  "record --app com.example.owl --duration 3s --trigger-on 50ms -o a.frameowl"},
                 {0, 3});
  expect_chinese({"record --app none -o b.frameowl", "trace --app none -o b.trace"}, {2, 3});
}

}  // namespace
}  // namespace frameowl::test
