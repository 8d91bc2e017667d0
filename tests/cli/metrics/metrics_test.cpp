#include "catalog/metrics.h"

#include <gmock/gmock.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <sstream>

#include "tests/support/files.h"
#include "tests/support/program.h"

namespace frameowl::metrics {
namespace {

using test::run_frameowl;
using ::testing::HasSubstr;

std::string manual() { return test::read_file(test::source_path("docs/metrics.md")); }

TEST(MetricsCommand, ListsAPlatformAsJson) {
  const auto listed =
      nlohmann::json::parse(run_frameowl({"metrics", "--platform", "iOS", "--json", "-"}).out)["metrics"];
  EXPECT_EQ(listed.size(), std::ranges::count(registry(), "ios", &Metric::platform));
  EXPECT_EQ(listed[0]["id"], "ios.frame.fps");
  EXPECT_EQ(listed[0]["scope"], "foreground-device");
}

TEST(MetricsCommand, ExplainsOneMetric) {
  const std::string text = run_frameowl({"metrics", "ios.foreground.gpu.tiler_utilization"}).out;
  EXPECT_THAT(text, HasSubstr("device-gpu-gauge.v2"));
  EXPECT_THAT(text, HasSubstr("Which model"));
}

TEST(MetricsCommand, SaysWhatToTypeInstead) {
  const test::Finished part = run_frameowl({"metrics", "jank"});
  EXPECT_EQ(part.exit_code, 2);
  EXPECT_THAT(part.err, HasSubstr("'*jank*'"));
  EXPECT_THAT(run_frameowl({"metrics", "--platform", "tizen"}).err, HasSubstr("ios or android"));
}

TEST(MetricsManual, ItsReferenceIsCurrent) {
  const std::string tables = run_frameowl({"metrics", "--markdown"}).out;
  EXPECT_TRUE(manual().ends_with("-->\n" + tables)) << "Run tools/make-metrics-reference.";
  for (const Metric& metric : registry())
    EXPECT_NE(tables.find("`" + std::string(metric.id) + "`"), std::string::npos) << metric.id;
}

TEST(MetricsManual, ItsNumbersAreCurrent) {
  const std::string table = run_frameowl({"metrics", "--numbers", "--markdown"}).out;
  EXPECT_THAT(table, HasSubstr("| `late_percent` | % | lower | 1%, 20% | frames |"));
  EXPECT_TRUE(test::read_file(test::source_path("docs/numbers.md")).ends_with("-->\n" + table))
      << "Run tools/make-metrics-reference.";
}

TEST(MetricsManual, ExplainsEachReason) {
  const std::string text = manual() + test::read_file(test::source_path("docs/android-metrics.md"));
  const std::string code = test::read_file(test::source_path("src/catalog/reasons.h"));
  std::istringstream header(code.substr(code.find("namespace")));
  int reasons = 0;
  for (std::string before, reason; std::getline(header, before, '"') && std::getline(header, reason, '"');
       ++reasons) {
    EXPECT_NE(text.find("`" + reason + "`"), std::string::npos) << reason;
  }
  EXPECT_GT(reasons, 20);
}

}  // namespace
}  // namespace frameowl::metrics
