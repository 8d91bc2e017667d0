#include <gmock/gmock.h>

#include "model/raw_json.h"
#include "tests/support/android/simulated_android.h"
#include "tests/support/files.h"

namespace frameowl::test {
namespace {

using testing::HasSubstr;
using testing::Not;

const std::string kOwl(sim::kAppId);

TEST(AndroidCommands, DoctorMeasuresAndItsReportNamesNobody) {
  const SimulatedAndroid rig("14");
  const Finished done = rig.frameowl({"doctor", "--measure", "--duration", "6s", "--report", "-"});
  const RawValue report = parse_json(done.out).value_or(RawValue());
  EXPECT_EQ(done.exit_code, report["ok"].is_true() ? 0 : 3) << done.err;
  for (const RawValue& reading : report["checks"].at(0)["readings"].items())
    EXPECT_GT(reading["value"].number().value_or(0), 60) << reading["id"].text();
  EXPECT_TRUE(report["checks"].at(1)["agrees"].is_true()) << done.out;
  EXPECT_TRUE(report["costs"].at(1)["value"].number());
  EXPECT_THAT(report["excerpts"]["frametimeline"].text(), HasSubstr("Display Frame"));
  for (const std::string& word : {kOwl, rig.serial(), std::string("OWL5EED"), std::string("StatusBar")})
    EXPECT_THAT(done.out, Not(HasSubstr(word)));
}

TEST(AndroidCommands, DoctorProvesNothingOfAStillScreen) {
  const Finished done = SimulatedAndroid("11", "fps = 0")
                            .frameowl({"doctor", "--measure", "--duration", "6s", "--report", "-"});
  EXPECT_EQ(done.exit_code, 3);
  EXPECT_THAT(done.out, HasSubstr("Keep the app moving"));
}

TEST(AndroidCommands, CompareWarnsOfAnotherCompileState) {
  const TempDir folder;
  for (const std::string state : {"smooth", "not-compiled"}) {
    SimulatedAndroid rig("13", state);
    const Finished done =
        rig.frameowl({"trace", "--app", kOwl, "--duration", "1s", "-o", folder.path(state)});
    EXPECT_EQ(done.exit_code, 0) << done.err;
  }
  const Finished compared =
      run_program({binary_path("frameowl"), "compare", "--before", folder.path("smooth"), "--after",
                   folder.path("not-compiled"), "--json", "-"});
  EXPECT_THAT(compared.out, HasSubstr("compile state. Before: speed-profile. After: verify."));
}

TEST(AndroidCommands, ABudgetForPssIsToldWhatToRecord) {
  const SimulatedAndroid rig("14", "smooth");
  const TempDir folder;
  const std::string run = folder.path("run.frameowl");
  std::vector<std::string> record = rig.environment();
  record.insert(record.end(), {"FRAMEOWL_HOME=" + folder.path("home"), binary_path("frameowl"), "record",
                               "--app", kOwl, "--duration", "2s", "-o", run});
  ASSERT_EQ(run_program(record).exit_code, 0);
  const auto check = [&](const std::string& limit) {
    return rig.frameowl({"check", run, "--budget", folder.write("budget.toml", "[max]\n" + limit)});
  };
  const Finished polled = check("android.app.memory.pss = '600 MiB'");
  EXPECT_EQ(polled.exit_code, 3);
  EXPECT_THAT(polled.out, HasSubstr("--metrics"));
  EXPECT_EQ(check("pss_after_mib = 179").exit_code, 1);
  EXPECT_EQ(check("pss_after_mib = 181").exit_code, 0);
}

TEST(AndroidCommands, TraceLaunchesTheAppOnceItRecords) {
  SimulatedAndroid rig("14", "smooth");
  const TempDir folder;
  const Finished done =
      rig.frameowl({"trace", "--app", kOwl, "--launch", "--duration", "2s", "-o", folder.path("start")});
  EXPECT_EQ(done.exit_code, 0) << done.err;
  EXPECT_THAT(done.out, HasSubstr("412 ms after the launch"));
  std::vector<std::string> order;
  for (const std::vector<std::string>& words : rig.sim().history()) {
    if (words[0] == "perfetto") order.push_back(words[0]);
    if (words[0] == "am" && words[1] != "get-current-user") order.push_back(words[1]);
  }
  EXPECT_THAT(order, testing::ElementsAre("force-stop", "perfetto", "start"));
}

}  // namespace
}  // namespace frameowl::test
