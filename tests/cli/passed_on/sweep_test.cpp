// Every output of a recording that has private words and odd bytes in each of its texts.
#include <archive.h>
#include <expat.h>
#include <fmt/core.h>
#include <gmock/gmock.h>

#include <map>
#include <nlohmann/json.hpp>

#include "recording/writer.h"
#include "tests/support/files.h"
#include "tests/support/program.h"

namespace frameowl {
namespace {

using testing::HasSubstr;

constexpr const char* kUdid = "00008030-001A2B3C4D5E6F70";
constexpr const char* kPhoneName = "Ann's \"work\" <iPhone>";
const std::string kOdd("odd\xEF\xBF\xBF\xEF\xBF\xBE\xFF\xC0\x80\xED\xA0\x80\x01\x1b\0]]>&\xE4\xB8", 24);

std::map<std::string, std::string> members_of(const std::string& zip) {
  const std::unique_ptr<archive, int (*)(archive*)> reader(archive_read_new(), archive_read_free);
  archive_read_support_format_zip(reader.get());
  archive_read_open_memory(reader.get(), zip.data(), zip.size());
  std::map<std::string, std::string> members;
  for (archive_entry* entry = nullptr; archive_read_next_header(reader.get(), &entry) == ARCHIVE_OK;) {
    std::string& bytes = members["part" + std::to_string(members.size()) + ".xml"];
    char piece[4096];
    for (la_ssize_t count = 0; (count = archive_read_data(reader.get(), piece, sizeof piece)) > 0;)
      bytes.append(piece, count);
  }
  return members;
}

bool is_xml(const std::string& text) {
  const std::unique_ptr<XML_ParserStruct, void (*)(XML_Parser)> parser(XML_ParserCreate(nullptr),
                                                                       XML_ParserFree);
  return XML_Parse(parser.get(), text.data(), static_cast<int>(text.size()), 1) == XML_STATUS_OK;
}

class PassedOn : public testing::Test {
 protected:
  std::string write_recording(const std::string& name) const {
    const std::string secrets =
        std::string(kUdid) + " of " + kPhoneName + " in /Users/ann/tests/ui.sh " + kOdd;
    const RecordingInfo info{.subject = {.platform = "ios",
                                         .phone_id = kUdid,
                                         .phone_name = kPhoneName,
                                         .model = "iPhone15,2",
                                         .os = "17.0" + kOdd,
                                         .simulated = true,
                                         .app_id = "com.example.owl",
                                         .app_name = kOdd,
                                         .app_version = kOdd,
                                         .warnings = {secrets}},
                             .plan = {.platform = "ios", .app_id = "com.example.owl"},
                             .duration = 6 * kSecond,
                             .tags = {{"device", secrets}, {kOdd, "1"}},
                             .failures = {secrets}};
    const std::string path = home.path(std::string(kUdid) + name);
    recording::Writer writer(path, info, false);
    writer.add(Mark{0, Mark::kScene, kOdd});
    writer.add(Mark{3 * kSecond, Mark::kScene, "/home/feed/details"});
    for (Nanos time = kSecond; time <= info.duration; time += kSecond) {
      Tick tick{time, {{{"ios.frame.fps"}, 50.0}, {{"ios.device.cpu.core_usage", kOdd}, 9.0}}};
      for (Nanos shown = time - kSecond; shown < time; shown += 20 * kMillisecond)
        tick.frames.push_back({shown, 20 * kMillisecond});
      if (time == 5 * kSecond) tick.marks = {{time, Mark::kCrash, secrets}};
      writer.add(tick);
    }
    writer.finish(info);
    return path;
  }

  // Each word that begins with @ names a file that it is to write.
  void run(std::vector<std::string> words) {
    std::vector<std::string> names;
    for (std::string& word : words) {
      if (word.starts_with('@')) word = out.path(names.emplace_back(word.substr(1)));
    }
    const std::string command = words[0];
    words.insert(words.begin(), {"env", "HOME=" + home.path(), "FRAMEOWL_HOME=" + out.path("home"),
                                 test::binary_path("frameowl")});
    const test::Finished finished = test::run_program(words);
    EXPECT_NE(finished.exit_code, 2) << finished.err;
    outputs[command + ".terminal"] += finished.out + finished.err;
    for (const std::string& name : names) outputs[name] = test::read_file(out.path(name));
  }

  test::TempDir home;
  test::TempDir out;
  std::map<std::string, std::string> outputs;
};

TEST_F(PassedOn, EveryOutputIsWellFormedAndThoseForOthersNameNobody) {
  const std::string one = write_recording("-1.frameowl");
  const std::string other = write_recording("-2.frameowl");
  const std::string budget = home.write("budget.toml", "[min]\nfps = 60\n");
  run({"analyze", one, "--json", "@analysis.json", "--frames", "@frames.csv", "--html", "@report.html"});
  for (const char* name : {"@export.csv", "@export.jsonl", "@export.xlsx", "@export.perfetto-trace"})
    run({"export", one, "-o", name});
  run({"compare", "--before", one, "--after", other, "--json", "@comparison.json", "--markdown",
       "@comparison.md", "--html", "@comparison.html"});
  run({"check", one, other, "--budget", budget, "--json", "@check.json", "--markdown", "@check.md", "--junit",
       "@junit.xml"});
  run({"batch", one, "-o", out.path("batch")});
  for (const auto& entry : std::filesystem::directory_iterator(out.path("batch"))) {
    if (entry.path().extension() == ".csv")
      outputs["batch-" + entry.path().filename().string()] = test::read_file(entry.path());
  }
  outputs.merge(members_of(outputs.extract("export.xlsx").mapped()));
  ASSERT_TRUE(outputs.contains("part5.xml"));

  for (const auto& [name, text] : outputs) {
    SCOPED_TRACE(name);
    if (!name.ends_with("-trace")) {
      EXPECT_NO_THROW(std::ignore = nlohmann::json(text).dump());
      EXPECT_EQ(text.find('\0'), std::string::npos);
    }
    EXPECT_TRUE(!name.ends_with(".xml") || is_xml(text));
    EXPECT_TRUE(!name.ends_with(".csv") || text.find("\xEF\xBF\xBF") == std::string::npos);
    // These are for the user's own scripts, which find files and phones by them.
    if (name.ends_with(".terminal") || name.ends_with(".json") || name.starts_with("batch-")) continue;
    for (const std::string& secret :
         std::vector<std::string>{"001A2B3C4D5E6F70", "Ann's", "Ann&", "/Users/ann", home.path()}) {
      EXPECT_EQ(text.find(secret), std::string::npos) << secret;
    }
  }
  EXPECT_THAT(outputs["analysis.json"], HasSubstr(kUdid));
  EXPECT_THAT(outputs["junit.xml"], testing::ContainsRegex("~/phone-[0-9a-f]{6}-1.frameowl"));
  EXPECT_TRUE(outputs["report.html"].find("/home/feed/details") != std::string::npos);
}

TEST_F(PassedOn, AReportForOneAppNamesAnotherProcessOnlyAsPartOfACause) {
  // The app waits for a thread of com.app.keys. A thread of com.app.dating wakes it without delaying it.
  std::string text = "# tracer: nop\n";
  const auto event = [&](const char* task, int pid, double time, const std::string& what) {
    text +=
        fmt::format("{}-{} ({}) [00{}] ...1 {:.6f}: {}\n", task, pid, pid, pid == 100 ? 0 : 1, time, what);
  };
  const auto run_app = [&](const char* waker, int pid, double time) {
    event(waker, pid, time, "sched_waking: comm=com.example.owl pid=100 prio=120 target_cpu=000");
    text += fmt::format(
        "<idle>-0 (-----) [000] d..2 {:.6f}: sched_switch: prev_comm=swapper/0 prev_pid=0 prev_prio=120 "
        "prev_state=R ==> next_comm=com.example.owl next_pid=100 next_prio=120\n",
        time + 0.0001);
  };
  const auto sleep = [&](double time) {
    event("com.example.owl", 100, time,
          "sched_switch: prev_comm=com.example.owl prev_pid=100 prev_prio=120 prev_state=S ==> "
          "next_comm=swapper/0 next_pid=0 next_prio=120");
  };
  double time = 10;
  for (int frame = 0; frame < 20; ++frame, time += 0.0167) {
    run_app("com.app.dating", 300, time);
    event("com.example.owl", 100, time + 0.0002, "tracing_mark_write: B|100|Choreographer#doFrame");
    event("com.example.owl", 100, time + 0.0003, "tracing_mark_write: B|100|seen com.app.dating/.Chat");
    event("com.example.owl", 100, time + 0.0004, "tracing_mark_write: E|100");
    event("com.example", 400, time + 0.0005, "tracing_mark_write: C|400|tests|1");
    event("com.example.owl", 100, time + 0.0006, "tracing_mark_write: B|100|com.example.owl.FeedActivity");
    event("com.example.owl", 100, time + 0.0007, "tracing_mark_write: E|100");
    if (frame == 10) {
      sleep(time + 0.001);
      text += fmt::format(
          "<idle>-0 (-----) [001] d..2 {:.6f}: sched_switch: prev_comm=swapper/1 prev_pid=0 prev_prio=120 "
          "prev_state=R ==> next_comm=com.app.keys next_pid=200 next_prio=120\n",
          time + 0.0011);
      run_app("com.app.keys", 200, time += 0.1);
    }
    event("com.example.owl", 100, time + 0.003, "tracing_mark_write: E|100");
    sleep(time + 0.0031);
  }
  run({"analyze", home.write("trace.txt", text), "--app", "com.example.owl", "--html", "@report.html"});
  EXPECT_THAT(outputs["analyze.terminal"], HasSubstr("com.app.keys"));
  EXPECT_NE(outputs["report.html"].find("com.app.keys"), std::string::npos);
  EXPECT_NE(outputs["report.html"].find("owl.FeedActivity"), std::string::npos);
  EXPECT_EQ(outputs["report.html"].find("dating"), std::string::npos);
}

}  // namespace
}  // namespace frameowl
