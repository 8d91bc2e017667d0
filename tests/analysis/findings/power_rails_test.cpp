#include "tests/analysis/findings/scene.h"

namespace frameowl {
namespace {

TEST(PowerRails, GiveTheMeanPowerOfEachOverItsOwnReadings) {
  Scene scene;
  scene.counter(CounterKind::kEnergy, 0, "Display", {{0, 1e6}, {2000, 1.6e6}});
  scene.counter(CounterKind::kEnergy, 0, "CPU", {{1000, 0}, {2000, 2e5}, {5000, 2e6}});
  scene.counter(CounterKind::kEnergy, 0, "Reset", {{0, 9e6}, {2000, 1}});
  const Finding finding = scene.only("power-rails");
  EXPECT_EQ(
      finding.observation.english(),
      "The power rails drew 800 mW on average; the largest were CPU with 500 mW and Display with 300 mW.");
  EXPECT_EQ(scene.findings_in({ms(500), ms(3000)}).at(0).values.at("total_mw"), 200);
  EXPECT_THAT(scene.findings_in({0, ms(900)}), testing::IsEmpty());
}

}  // namespace
}  // namespace frameowl
