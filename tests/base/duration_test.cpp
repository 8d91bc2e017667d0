#include "base/duration.h"

#include <gtest/gtest.h>

#include "base/error.h"
#include "tests/support/damage.h"

namespace frameowl {
namespace {

TEST(Duration, IsItsNumberTimesItsUnitAndInRangeHoweverDamaged) {
  const std::pair<std::string, Nanos> units[] = {
      {"", kSecond}, {"ns", 1}, {"ms", kMillisecond}, {"min", 60 * kSecond}, {"h", 3600 * kSecond}};
  std::mt19937 random(1);
  for (int round = 0; round < 1000; ++round) {
    const auto& [unit, length] = units[random() % std::size(units)];
    const auto count = static_cast<Nanos>(random() % 1000);
    const std::string text = std::to_string(count) + unit;
    EXPECT_EQ(parse_duration("--to", text), count * length);
    try {
      const Nanos read = parse_duration("--to", test::damaged(text, random));
      EXPECT_TRUE(read >= 0 && read <= kMaxTime);
    } catch (const Error& error) {
      EXPECT_EQ(error.kind(), Error::Kind::kUsage);
    }
  }
}

}  // namespace
}  // namespace frameowl
