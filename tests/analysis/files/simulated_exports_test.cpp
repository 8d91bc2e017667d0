#include "base/text.h"
#include "sim/ios/exports.h"
#include "tests/analysis/files/analyzed.h"

namespace frameowl::test {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;

std::string exports_with(std::string_view cause, int jank_ms) {
  const sim::AppModel app(sim::parse_scenario(
      fmt::format("jank_every = 0.5\njank_ms = {}\njank_cause = '{}'", jank_ms, cause), "test", {}));
  std::string text;
  for (const auto& [name, table] : sim::instruments_exports(app, 2 * kSecond)) text += table;
  return text;
}

TEST(SimulatedIphone, EachJankCauseIsFoundInItsExports) {
  for (const auto& [cause, words] :
       {std::pair("ui-work", "decodeImages"), std::pair("lock", "waiting for FeedStore"),
        std::pair("io", "updateCells"), std::pair("sleep", "semwait_signal"),
        std::pair("cpu-contention", "photoanalysisd"), std::pair("gpu", "the GPU's work")}) {
    // As hitches alone, and as hangs.
    for (const int jank_ms : {50, 300}) {
      SCOPED_TRACE(fmt::format("{} {}", cause, jank_ms));
      const Analyzed run(exports_with(cause, jank_ms));
      EXPECT_TRUE(run.trace.capture.simulated);
      EXPECT_THAT(run.faults(), IsEmpty());
      EXPECT_GE(run["hitches"], 2);
      EXPECT_EQ(run.app().incidents.size(), run["hitches"]);
      for (const Incident& incident : run.app().incidents) {
        EXPECT_EQ(info_of(incident.cause()).id, cause);
        EXPECT_THAT(incident.top().full_text().english(), HasSubstr(words));
      }
    }
  }
}

TEST(SimulatedIphone, ATableWithoutItsContentsIsMarkedToo) {
  int tables = 0;
  for (const auto& [name, table] :
       sim::instruments_exports(sim::AppModel(sim::load_scenario("smooth", {})), kSecond)) {
    if (!contains(name, "time-profile")) continue;
    ++tables;
    EXPECT_TRUE(Analyzed(table).trace.capture.simulated);
  }
  EXPECT_EQ(tables, 1);
}

}  // namespace
}  // namespace frameowl::test
