#include <gmock/gmock.h>

#include "import/perfetto/run_notes.h"
#include "tests/server/client.h"
#include "tests/support/runs/runs.h"

namespace frameowl::server {
namespace {

using nlohmann::json;

std::string add_run(const test::Workbench& server, const std::string& bytes) {
  return server->send("POST", "/api/library?name=run", bytes)["id"];
}

std::string add_recording(const test::Workbench& server, const test::RecordedRun& run) {
  const test::TempDir folder;
  return add_run(server, test::read_file(write_recording(folder, "run", run)));
}

TEST(CompareApi, TellsRunsOfOneNameApart) {
  const test::Workbench server;
  const std::string before = add_recording(server, {}) + "," + add_recording(server, {.seed = 1});
  const json result = server->get("/api/compare?scene=level&before=" + before +
                                  "&after=" + add_recording(server, {.level_frame_ms = 25}));
  EXPECT_EQ(result["verdict"], "worse");
  EXPECT_EQ(result["parts"][0]["before_runs"], 2);
  EXPECT_EQ(server->ask("GET", "/api/compare?before=" + before).status, 400);
}

TEST(TrendsApi, KeepsDevicesApartLeavesFailedRunsOutAndDrawsAScenesBudget) {
  const test::Workbench server;
  add_recording(server, {.model = "iPhone10,1"});
  add_recording(server, {.seed = 1, .level_frame_ms = 25, .version = "1.10"});
  add_recording(server, {.seed = 2, .version = "1.9"});
  add_recording(server, {.seed = 3, .tags = {{"build", "2"}}, .mark = "crash"});
  server->send("POST", "/api/budget?app=com.example.owl",
               R"({"text": "[min]\nfps = 30\n[scene.level.min]\nfps = 55"})");

  const json history = server->get("/api/trends?scene=level");
  EXPECT_EQ(history["subjects"].size(), 2);
  EXPECT_EQ(history["builds"][0]["name"], "1.9");
  const json& points = history["trends"][0]["points"];
  ASSERT_EQ(points.size(), 3);
  EXPECT_EQ(points[0]["min"], 55);
  EXPECT_EQ(points[0]["breaks_budget"], false);
  EXPECT_NEAR(points[1]["value"], 40, 0.5);
  EXPECT_EQ(points[1]["breaks_budget"], true);
  EXPECT_EQ(points[2]["missing"]["value"], "partial-data");
  EXPECT_EQ(server->get("/api/trends")["trends"][0]["points"][0]["min"], 30);
}

json names_of_builds(const test::Workbench& server) {
  const json history = server->get("/api/trends");
  json names = json::array();
  for (const json& build : history["builds"]) names.push_back(build["name"]);
  return names;
}

TEST(TrendsApi, OrdersReleaseCandidatesByNumberAndLeavesOtherNamesInPlace) {
  const test::Workbench server;
  const test::TempDir folder;
  const std::string dump = test::read_file(test::write_totals(folder, "dump", "com.owl", 3));
  int written = 0;
  for (const std::string build : {"2.10.0", "2.9.0", "3f2a9c1", "2.9.0-rc10", "v2.8", "2.9.0-rc2"}) {
    const std::string id =
        server->send("POST", "/api/library?written_ms=" + std::to_string(++written), dump)["id"];
    server->send("PATCH", "/api/library/" + id, json{{"tags", {"build=" + build}}}.dump());
  }
  EXPECT_EQ(names_of_builds(server), (json{"v2.8", "2.9.0-rc2", "3f2a9c1", "2.9.0-rc10", "2.9.0", "2.10.0"}));
}

TEST(TrendsApi, KeepsFilesOfOneNameApartInTheOrderInWhichTheyWereWritten) {
  const test::Workbench server;
  const test::TempDir folder;
  const std::string dump = test::read_file(test::write_totals(folder, "dump", "com.owl", 3));
  const json second = server->send("POST", "/api/library?name=night&written_ms=2000", dump)["id"];
  server->send("POST", "/api/library?name=night&written_ms=1000", dump);
  EXPECT_EQ(names_of_builds(server), (json{"#1 night", "#2 night"}));
  EXPECT_EQ(server->get("/api/trends")["builds"][1]["items"][0], second);
}

TEST(TrendsApi, NamesACrashAmongGoodRunsAndLimitsThatJudgeNothing) {
  const test::Workbench server;
  const std::string crashed = add_recording(server, {.mark = "crash"});
  add_recording(server, {.seed = 1});
  const std::string url = "/api/budget?app=com.example.owl";
  const std::string budget =
      "[min]\nfps = 30\n[scene.boss.min]\nfps = 55\n[device.Pixel.min]\nfps = 55\n[max]\nhitches = 0";
  EXPECT_EQ(server->ask("POST", url, json{{"text", budget}, {"strict", true}}.dump()).status, 409);
  EXPECT_EQ(server->get(url)["text"], "");
  server->send("POST", url, json{{"text", budget}}.dump());

  const json history = server->get("/api/trends");
  EXPECT_EQ(history["idle_limits"].size(), 3);
  ASSERT_EQ(history["builds"][0]["spoilt"].size(), 1);
  EXPECT_EQ(history["builds"][0]["spoilt"][0]["item"], crashed);
  EXPECT_EQ(history["builds"][0]["spoilt"][0]["failed"], true);
}

TEST(VerdictApi, HoldsEachSceneToTheTargetAndARangeByItself) {
  const test::Workbench server;
  const std::string item = "/api/library/" + add_recording(server, {.level_frame_ms = 25});
  EXPECT_TRUE(server->get(item + "/verdict")["verdict"].is_null());
  server->send("PATCH", item, R"({"tags": ["target_fps=50"]})");
  const json whole = server->get(item + "/verdict")["verdict"];
  EXPECT_EQ(whole["verdict"], "fail");
  for (const json& limit : whole["limits"])
    EXPECT_EQ(limit["verdict"], limit["scene"] == "level" ? "fail" : "pass");
  EXPECT_EQ(server->get(item + "/verdict?from=2&to=12")["verdict"]["verdict"], "pass");

  const std::string crashed =
      "/api/library/" + add_recording(server, {.tags = {{"target_fps", "30"}}, .mark = "crash"});
  EXPECT_EQ(server->get(crashed + "/verdict")["verdict"]["verdict"], "fail");
}

TEST(VerdictApi, ARunWithoutATargetTakesItsBudgets) {
  const test::Workbench server;
  const std::string item = "/api/library/" + add_recording(server, {});
  server->send("POST", "/api/budget?app=com.example.owl",
               json{{"text", "target_fps = 90\n[max]\njank = 0"}}.dump());
  const json verdict = server->get(item + "/verdict")["verdict"];
  EXPECT_EQ(verdict["target_fps"], 90);
  EXPECT_EQ(verdict["verdict"], "fail");
}

TEST(MarksApi, ARenamedSceneIsSoInEveryAnswerAndInTheFileThatIsDownloaded) {
  const test::Workbench server;
  const std::string item = "/api/library/" + add_recording(server, {.level_frame_ms = 25});
  const json before = server->get(item + "/summary");
  const json marks = server->get(item + "/recording")["marks"];
  const auto rename = [&](json mark, const char* text) {
    mark["text"] = text;
    server->send("PATCH", item + "/marks", mark.dump());
  };
  rename(marks[0], "");
  rename(marks[1], "首领战");
  EXPECT_EQ(server->ask("PATCH", item + "/marks", R"({"t": 1.234, "kind": "scene"})").status, 404);
  EXPECT_EQ(server->get("/api/trends")["scenes"], (json{"", "首领战"}));
  EXPECT_THAT(server->ask("GET", item + "/export?format=csv").body,
              testing::AllOf(testing::StartsWith("\xEF\xBB\xBFt,"), testing::HasSubstr("首领战")));
  const json copy =
      server->get("/api/library/" + add_run(server, server->ask("GET", item + "/file").body) + "/summary");
  EXPECT_EQ(copy["apps"], before["apps"]);
  ASSERT_EQ(copy["recording"]["scenes"].size(), 1);
  EXPECT_EQ(copy["recording"]["scenes"][0]["name"], "首领战");

  rename(marks[0], "menu");
  rename(marks[1], "level");
  EXPECT_EQ(server->get(item + "/summary"), before);
}

TEST(ExportApi, GivesOnlyTheRange) {
  const test::Workbench server;
  const std::string url = "/api/library/" + add_recording(server, {}) + "/export?from=5&to=10&format=";
  const test::Answer table = server->ask("GET", url + "csv");
  EXPECT_THAT(table.head, testing::HasSubstr("run-5.0s-10.0s.csv"));
  EXPECT_THAT(table.body, testing::AllOf(testing::StartsWith("t,"), testing::HasSubstr("\n6,"),
                                         testing::HasSubstr("\n10,")));
  EXPECT_EQ(std::ranges::count(table.body, '\n'), 6);
  EXPECT_NEAR(server->get(url + "json")["apps"][0]["frames"], 300, 1);
  EXPECT_THAT(
      server->ask("GET", url + "jsonl").body,
      testing::AllOf(testing::StartsWith(R"({"t":6,)"), testing::Not(testing::HasSubstr(R"({"t":11,)"))));
  EXPECT_LT(4 * server->ask("GET", url + "perfetto").body.size(),
            server->ask("GET", url + "perfetto&from=0&to=30").body.size());
  EXPECT_EQ(server->ask("GET", url + "sqlite").status, 400);
}

TEST(TrendsApi, TakesATracesBuildFromItsTag) {
  const test::Workbench server;
  const test::TempDir folder;
  add_run(server, test::read_file(write_trace(folder, "trace", {})) +
                      perfetto::encode_run_notes({{{"build", "42"}}}));
  EXPECT_EQ(server->get("/api/trends")["builds"][0]["name"], "42");
}

}  // namespace
}  // namespace frameowl::server
