#include "output/html/report.h"

#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "output/analysis/analysis_views.h"
#include "tests/output/html/scene.h"

namespace frameowl::html {
namespace {

using nlohmann::json;
using test::Scene;
using testing::HasSubstr;
using testing::Not;

json data_of(const Scene& scene, const ReportOptions& options = {}) {
  return json::parse(trace_result(scene.trace, scene.analysis, options).text());
}

TEST(Report, CountsTimeFromTheStartOfTheTraceAndKeepsItsClockAsText) {
  Scene scene;
  scene.late_frame(100, 30, "load");
  json charts = data_of(scene)["charts"]["apps"][0];
  EXPECT_EQ(charts["frames"][0][0], 100'000);
  EXPECT_EQ(charts["incidents"][0]["start_ns"], "1700000000100000001");
}

TEST(Report, ShowsTheResultOfAnalyze) {
  Scene scene;
  scene.late_frame(100, 30, "load");
  json data = data_of(scene, {.file = "run"});
  data.erase("charts");
  EXPECT_EQ(data, json::parse(analysis_json(scene.trace, scene.analysis, "run")));
}

TEST(Report, NamesTheFileButNotItsFolder) {
  const Scene scene;
  const std::string page = report(scene.trace, scene.analysis, {.file = "/home/me/secret/run.pftrace"});
  EXPECT_THAT(page, HasSubstr(R"("file":"run.pftrace")"));
  EXPECT_THAT(page, Not(HasSubstr("/home/me")));
}

TEST(Report, LeavesOutInvalidUtf8) {
  Scene scene;
  scene.late_frame(100, 30, "caf\xc3");
  EXPECT_THAT(data_of(scene)["charts"]["texts"].get<std::vector<std::string>>(), testing::Contains("caf"));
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

  const std::size_t kept = data["charts"]["timelines"].size();
  ASSERT_GT(kept, 2);
  EXPECT_LT(data["charts"]["timelines"].dump().size(), kBudget + 500);
  for (std::size_t i = 0; i < 100; ++i) {
    EXPECT_EQ(data["charts"]["apps"][0]["incidents"][i]["timeline"].is_number(), i == 0 || i > 100 - kept)
        << i;
  }
}

TEST(Report, HoldsOnlyWhatItShows) {
  Scene scene;
  scene.late_frame(100, 30, "load");
  scene.slice(Scene::kUi, 500, 600, "elsewhere");
  const std::string data = data_of(scene).dump();
  EXPECT_THAT(data, HasSubstr("decode"));
  EXPECT_THAT(data, Not(HasSubstr("elsewhere")));
}

}  // namespace
}  // namespace frameowl::html
