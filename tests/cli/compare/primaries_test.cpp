#include <fmt/core.h>
#include <gtest/gtest.h>

#include "app/gates/names.h"
#include "base/error.h"
#include "tests/support/damage.h"

namespace frameowl::compare {
namespace {

TEST(Primaries, KeepTheirTolerancesAndNoDamageMakesOneNegative) {
  const NumberNames names({});
  std::mt19937 random(1);
  for (int round = 0; round < 300; ++round) {
    const auto amount = static_cast<double>(random() % 1000) / 8;
    const std::string text = fmt::format("FPS={0}, jank={0}%", amount);
    const std::vector<Primary> read = parse_primaries({text}, names);
    EXPECT_EQ(read.at(0).tolerance.value().absolute, amount);
    EXPECT_EQ(read.at(1).tolerance.value().relative, amount / 100);
    try {
      for (const Primary& primary : parse_primaries({test::damaged(text, random)}, names)) {
        const Tolerance tolerance = primary.tolerance.value_or(Tolerance());
        EXPECT_TRUE(tolerance.absolute >= 0 && tolerance.relative >= 0);
      }
    } catch (const Error& error) {
      EXPECT_EQ(error.kind(), Error::Kind::kUsage);
    }
  }
}

}  // namespace
}  // namespace frameowl::compare
