#include "model/assembly/sort_by_time.h"

#include <gtest/gtest.h>

#include <random>
#include <string>

namespace frameowl {
namespace {

struct Item {
  int time;
  std::string serial;

  bool operator==(const Item&) const = default;
};

TEST(SortByTime, EqualsAStableSortWhateverTheRunsAndTies) {
  std::mt19937 random(1);
  for (int round = 0; round < 2000; ++round) {
    const unsigned longest_run = 1 + random() % 40;
    const unsigned latest_start = 1 + random() % 200;
    std::vector<Item> items;
    for (unsigned runs = random() % 12; runs > 0; --runs) {
      int time = static_cast<int>(random() % latest_start);
      for (unsigned left = random() % (longest_run + 1); left > 0; --left)
        items.push_back({time += static_cast<int>(random() % 3), std::to_string(items.size())});
    }
    std::vector<Item> expected = items;
    std::ranges::stable_sort(expected, {}, &Item::time);
    sort_by_time(items, &Item::time);
    ASSERT_TRUE(items == expected) << round;
  }
}

TEST(SortByTime, TakesAsManyRunsAsItems) {
  std::vector<int> times(200'000);
  std::ranges::generate(times, [next = 200'000]() mutable { return --next; });
  sort_by_time(times, std::identity());
  EXPECT_TRUE(std::ranges::equal(times, std::views::iota(0, 200'000)));
}

}  // namespace
}  // namespace frameowl
