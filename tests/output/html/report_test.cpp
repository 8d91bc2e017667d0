#include "output/html/report.h"

#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "tests/output/html/scene.h"

namespace frameowl::html {
namespace {

using nlohmann::json;
using test::Scene;
using testing::HasSubstr;
using testing::Not;

json data_of(const Scene& scene, const ReportOptions& options = {}) {
  return json::parse(report_data(scene.trace, scene.analysis, options));
}

TEST(Report, CountsTimeFromTheStartOfTheTraceAndKeepsItsClockAsText) {
  Scene scene;
  scene.late_frame(100, 30, "load");
  json incident = data_of(scene)["report"]["apps"][0]["incidents"][0];
  EXPECT_EQ(incident["start"], 100'000);
  EXPECT_EQ(incident["end"], 136'000);
  EXPECT_EQ(incident["startNs"], "1700000000100000001");
}

TEST(Report, TellsAMissingNumberFromZero) {
  Scene scene;
  scene.app().summary.late = 0.0;
  scene.app().summary.dropped = Measured::missing("no-frame-timeline");
  json summary = data_of(scene)["report"]["apps"][0]["summary"];
  EXPECT_EQ(summary["late"], 0);
  EXPECT_EQ(summary["dropped"], (json{{"missing", "no-frame-timeline"}}));
}

TEST(Report, NamesTheFileButNotItsFolder) {
  const Scene scene;
  EXPECT_EQ(data_of(scene, {.file = "/home/me/secret/run.pftrace"})["report"]["source"]["file"],
            "run.pftrace");
}

TEST(Report, LeavesOutInvalidUtf8) {
  Scene scene;
  scene.late_frame(100, 30, "caf\xc3");
  EXPECT_THAT(data_of(scene)["report"]["texts"].get<std::vector<std::string>>(), testing::Contains("caf"));
}

TEST(Report, LetsNoNameEndItsScriptElement) {
  Scene scene;
  scene.late_frame(100, 30, "</script><!--<img>");
  const std::string page = report(scene.trace, scene.analysis, {});
  EXPECT_THAT(page, HasSubstr(R"(\u003c/script>\u003c!--\u003cimg>)"));
  EXPECT_THAT(page, Not(HasSubstr("<img>")));
}

TEST(Report, SpendsItsBudgetOnEachCulpritsExampleAndThenOnTheWorst) {
  Scene scene(20'000);
  for (int i = 0; i < 100; ++i) scene.late_frame(i * 200, 20 + i, "load");
  scene.blame(0);
  constexpr std::size_t kBudget = 3000;
  json data = data_of(scene, {.timeline_bytes = kBudget});

  const std::size_t kept = data["timelines"].size();
  ASSERT_GT(kept, 2);
  EXPECT_LT(data["timelines"].dump().size(), kBudget + 500);
  for (std::size_t i = 0; i < 100; ++i) {
    EXPECT_EQ(data["report"]["apps"][0]["incidents"][i]["timeline"].is_number(), i == 0 || i > 100 - kept)
        << i;
  }
}

TEST(Report, HoldsOnlyWhatItShows) {
  Scene scene;
  scene.late_frame(100, 30, "load");
  scene.slice(Scene::kUi, 500, 600, "elsewhere");
  const std::string data = report_data(scene.trace, scene.analysis, {});
  EXPECT_THAT(data, HasSubstr("decode"));
  EXPECT_THAT(data, Not(HasSubstr("elsewhere")));
}

}  // namespace
}  // namespace frameowl::html
