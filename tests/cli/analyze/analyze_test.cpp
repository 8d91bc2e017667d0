#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "tests/analysis/support/phone.h"
#include "tests/support/files.h"
#include "tests/support/program.h"

namespace frameowl::test {
namespace {

using nlohmann::json;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

std::string late_frame_in(std::string_view slice) {
  Phone phone;
  phone.report(1, 0, 31, writer::kAppDeadlineMissed);
  phone.draw(1, 0, 30, 31);
  phone.run(phone.ui, 0, 30);
  phone.slice(phone.ui, 1, 29, slice);
  return phone.trace.bytes();
}

void expect_refusal(const std::vector<std::string>& arguments, const std::string& input,
                    const std::string& cause) {
  const Finished run = run_frameowl(arguments, input);
  EXPECT_EQ(run.exit_code, 2) << cause;
  EXPECT_THAT(run.err, HasSubstr(cause));
  EXPECT_THAT(run.out, testing::AnyOf("", testing::StartsWith(R"({"schema":1,"error":)")));
}

TEST(Analyze, SummarizesAndSaysThatATraceIsSimulated) {
  const Finished run = run_frameowl({"analyze", "-"}, late_frame_in("parse"));
  EXPECT_EQ(run.exit_code, 0);
  EXPECT_THAT(run.out, StartsWith("SIMULATED"));
  EXPECT_THAT(run.out, HasSubstr("1 of 1 frame late"));
  EXPECT_THAT(run.out, HasSubstr("parse on the UI thread"));
}

TEST(Analyze, JsonHasNullAndAReasonForWhatWasNotMeasured) {
  const json result =
      json::parse(run_frameowl({"analyze", "-", "--json", "-"}, late_frame_in("bad \xff name")).out);
  EXPECT_EQ(result["source"]["simulated"], true);
  const json& app = result["apps"][0];
  EXPECT_EQ(app["late"], 1);
  EXPECT_EQ(app["dropped"], 0);
  EXPECT_TRUE(app.at("fps").is_null());
  EXPECT_EQ(app["missing"]["fps"], "too-few-values");
  EXPECT_EQ(app["incidents"][0]["cause"], "ui-work");
  EXPECT_EQ(app["incidents"][0]["breakdown"][0]["ms"], 28);
}

TEST(Analyze, CsvHasTheDocumentedColumnsAndKeepsTextAsText) {
  EXPECT_EQ(
      run_frameowl({"analyze", "-", "--frames", "-"}, late_frame_in("=cmd(\"a\",1)")).out,
      "pid,process,layer,token,source,start_ns,end_ns,deadline_ns,present_ns,verdict,blame,ui_start_ns,ui_ns,"
      "ui_running_ns,ui_runnable_ns,ui_sleeping_ns,ui_blocked_ns,render_ns,cause,culprit,simulated\n"
      "100,com.example.owl,TX - "
      "com.example.owl/com.example.owl.Main#1,1,timeline,1000000000000,1000031000000,"
      "1000010000000,1000040000000,late,app,1000000000000,30000000,30000000,0,0,0,1250000,ui-work,"
      "\"'=cmd(\"\"a\"\",1) on the UI thread\",1\n");
}

TEST(Analyze, NamesCannotSteerTheTerminal) {
  EXPECT_THAT(run_frameowl({"analyze", "-"}, late_frame_in("a\x1b[2Jb")).out, Not(HasSubstr("\x1b")));
}

TEST(Analyze, ACutTraceIsPartialAndSaysSoFirst) {
  const std::string trace = late_frame_in("parse");
  const Finished run = run_frameowl({"analyze", "-"}, trace.substr(0, trace.size() - 3));
  EXPECT_EQ(run.exit_code, 0);
  EXPECT_THAT(run.out, StartsWith("PARTIAL"));
}

TEST(Analyze, RefusesBadInputAndUsageWithTheCause) {
  const std::string trace = late_frame_in("parse");
  const TempDir folder;
  const std::string file = folder.write("trace", trace);
  expect_refusal({"analyze", "-"}, "", "is empty");
  expect_refusal({"analyze", "-"}, "\nDear diary,\n", "is not a trace");
  expect_refusal({"analyze", "-"}, trace + "garbage", "is corrupt");
  expect_refusal({"analyze", folder.path("absent")}, "", "No such file");
  expect_refusal({"analyze", folder.path("")}, "", "is a folder");
  expect_refusal({"analyze", file, "--from", "soon"}, "", "is not a time");
  expect_refusal({"analyze", file, "--json", "-", "--frames", "-"}, "", "two outputs");
  expect_refusal({"analyze", file, "--json", file}, "", "would overwrite an input");
  expect_refusal({"analyze"}, "", "FILE is required");
  EXPECT_EQ(read_file(file), trace);
}

TEST(Analyze, PutsTheAnswerBeforeTheNotes) {
  const std::string text = run_frameowl({"analyze", "-"}, late_frame_in("parse")).out;
  ASSERT_THAT(text, HasSubstr("Not recorded"));
  EXPECT_LT(text.find("parse on the UI thread"), text.find("Not recorded"));
}

TEST(Usage, SaysWhatIsWrongAndWhatWasMeant) {
  const TempDir folder;
  const std::string file = folder.write("trace", late_frame_in("parse"));
  expect_refusal({"anlyze", file}, "", R"(frameowl: there is no command "anlyze"; did you mean "analyze"?)");
  expect_refusal({file}, "", "give it to `frameowl analyze`");
  expect_refusal({"config"}, "", "The commands are preset, lint, estimate.");
  expect_refusal({"compare", "--befor", file}, "", R"(did you mean "--before"?)");
  expect_refusal({"config", "lint", file, "more"}, "", "`frameowl config lint --help`");
  expect_refusal({"analyze", file, "--app", ""}, "", "--app: its value is empty");
  expect_refusal({"analyze", file, "--json", "--frames"}, "", "--json: it needs a value");
  const Finished help = run_frameowl({"help", "analyze"});
  EXPECT_EQ(help.exit_code, 0);
  EXPECT_THAT(help.out, HasSubstr("Examples:\n  frameowl analyze"));
}

TEST(Outputs, NeverTakeThePlaceOfDataOrOfEachOther) {
  const TempDir folder;
  const std::string trace = late_frame_in("parse");
  const std::string file = folder.write("trace", trace);
  const std::string other = folder.write("other", trace);
  const std::string config = folder.write("config", "duration_ms: 1000");
  expect_refusal({"analyze", "--json", other, file}, "", "would overwrite a binary file");
  for (const char* text : {R"({"context": {}, "benchmarks": []})", "$ adb shell\nTotal frames rendered: 9\n",
                           "# tracer: nop\n", "<?xml version=\"1.0\"?>\n<trace-query-result>",
                           "<!DOCTYPE html>\n<title>Android System Trace</title>"}) {
    const std::string measured = folder.write("measured", text);
    expect_refusal({"analyze", "--json", measured, file}, "", "one that holds measurements");
    EXPECT_EQ(read_file(measured), text);
  }
  expect_refusal({"config", "lint", config, "--json", config}, "", "would overwrite an input");
  expect_refusal({"config", "estimate", config, "--trace", file, "--json", file}, "",
                 "would overwrite an input");
  expect_refusal({"analyze", file, "--json", folder.path("out"), "--html", folder.path("./out")}, "",
                 "two outputs");
  expect_refusal({"analyze", "-", "--json", folder.path("absent/out")}, "", "cannot write");
  EXPECT_EQ(read_file(other), trace);
}

TEST(Outputs, TakeThePlaceOfEarlierReportsThatQuoteADump) {
  const TempDir folder;
  const std::string file = folder.write("trace", late_frame_in("Total frames rendered: many"));
  folder.write("csv", "| culprit |\n| Surface(name=WindowToken{a}) |\n");
  for (int round = 0; round < 2; ++round) {
    const Finished run = run_frameowl({"analyze", file, "--json", folder.path("json"), "--html",
                                       folder.path("html"), "--frames", folder.path("csv")});
    EXPECT_EQ(run.exit_code, 0) << run.err;
  }
}

// Runs `script` in the folder, with the program as $0.
Finished in_shell(const TempDir& folder, const std::string& script) {
  return run_program({"sh", "-c", "cd \"$1\"; " + script, binary_path("frameowl"), folder.path("")});
}

TEST(Outputs, AreWholeOrAsTheyWere) {
  const TempDir folder;
  folder.write("trace", late_frame_in("parse"));
  const std::string report = folder.write("report", "old");
  const Finished full = in_shell(folder, R"(ulimit -f 8; "$0" analyze trace --html report)");
  EXPECT_EQ(full.exit_code, 2);
  EXPECT_THAT(full.err, HasSubstr("cannot write report"));
  EXPECT_EQ(read_file(report), "old");
  EXPECT_EQ(in_shell(folder, "ls -A").out, "report\ntrace\n");
}

TEST(Outputs, KeepTheirLinksAndModes) {
  const TempDir folder;
  folder.write("trace", late_frame_in("parse"));
  folder.write("private", "old");
  const Finished run = in_shell(folder, R"(chmod 600 private; ln -s target link
      "$0" analyze trace --json private --frames link >/dev/null; test -L link && ls -l private)");
  EXPECT_THAT(run.out, StartsWith("-rw-------"));
  EXPECT_THAT(read_file(folder.path("private")), StartsWith("{"));
  EXPECT_THAT(read_file(folder.path("target")), StartsWith("pid,"));
}

TEST(Outputs, AreWrittenThoughTheSummaryHasNoReader) {
  const TempDir folder;
  folder.write("trace", late_frame_in("parse"));
  EXPECT_EQ(in_shell(folder, R"("$0" analyze trace --json result >&-)").exit_code, 2);
  EXPECT_EQ(json::parse(read_file(folder.path("result")))["apps"][0]["late"], 1);
}

}  // namespace
}  // namespace frameowl::test
