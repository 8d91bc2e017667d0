#include "app/library/item.h"

#include <gtest/gtest.h>

#include "tests/support/damage.h"

namespace frameowl::library {
namespace {

TEST(Item, ComesBackFromItsTextAndADamagedOneCanBeStoredAgain) {
  std::mt19937 random(1);
  for (int round = 0; round < 300; ++round) {
    const Item item{.id = std::to_string(random()),
                    .name = "a \"run\"\n🦉",
                    .tags = std::vector<std::string>(random() % 3, "build=7"),
                    .simulated = random() % 2 == 0,
                    .date_ms = static_cast<std::int64_t>(random()),
                    .duration = static_cast<Nanos>(random()) * kMicrosecond,
                    .headline = RawValue::dictionary({{"fps", 59.5}, {"missing", RawValue::dictionary()}})};
    const std::string json = to_json(item);
    EXPECT_EQ(to_json(parse_item(json).value()), json);
    const std::optional<Item> read = parse_item(test::damaged(json, random));
    EXPECT_TRUE(!read || parse_item(to_json(*read)));
  }
}

TEST(Item, ReadsTheMissingNumbersThatVersionOneStored) {
  const Item item = parse_item(R"({"headline": {"fps": 59.5, "late": {"missing": "no-deadline"}}})").value();
  EXPECT_EQ(item.headline["fps"].number(), 59.5);
  EXPECT_TRUE(item.headline["late"].is_null());
  EXPECT_EQ(item.headline["missing"]["late"].text(), "no-deadline");
}

}  // namespace
}  // namespace frameowl::library
