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

TEST(TrendsApi, TakesATracesBuildFromItsTag) {
  const test::Workbench server;
  const test::TempDir folder;
  add_run(server, test::read_file(write_trace(folder, "trace", {})) +
                      perfetto::encode_run_notes({{{"build", "42"}}}));
  EXPECT_EQ(server->get("/api/trends")["builds"][0]["name"], "42");
}

}  // namespace
}  // namespace frameowl::server
