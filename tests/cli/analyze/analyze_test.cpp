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
  EXPECT_EQ(run.out, "");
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
      "ui_running_ns,ui_runnable_ns,ui_sleeping_ns,ui_blocked_ns,render_ns,cause,culprit\n"
      "100,com.example.owl,TX - "
      "com.example.owl/com.example.owl.Main#1,1,timeline,1000000000000,1000031000000,"
      "1000010000000,1000040000000,late,app,1000000000000,30000000,30000000,0,0,0,1250000,ui-work,"
      "\"'=cmd(\"\"a\"\",1) on the UI thread\"\n");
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
  expect_refusal({"analyze", folder.path("")}, "", "Is a directory");
  expect_refusal({"analyze", file, "--from", "soon"}, "", "is not a time");
  expect_refusal({"analyze", file, "--json", "-", "--frames", "-"}, "", "two outputs");
  expect_refusal({"analyze", file, "--json", file}, "", "would overwrite the trace");
  expect_refusal({"analyze"}, "", "FILE is required");
  EXPECT_EQ(read_file(file), trace);
}

}  // namespace
}  // namespace frameowl::test
