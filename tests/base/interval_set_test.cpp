#include "base/interval_set.h"

#include <gtest/gtest.h>

#include <bitset>
#include <random>

namespace frameowl {
namespace {

TEST(IntervalSet, JoinsIntervalsInAnyOrder) {
  EXPECT_EQ(IntervalSet::union_of({{8, 9}, {3, 5}, {6, 6}, {1, 3}, {2, 4}}).into_parts(),
            (std::vector<Interval>{{1, 5}, {8, 9}}));
}

TEST(IntervalSet, AgreesWithABitForEachMoment) {
  constexpr Nanos kMoments = 60;
  std::mt19937 random(1);
  const auto any_span = [&] {
    const auto start = static_cast<Nanos>(random() % kMoments);
    return Interval{start, std::min<Nanos>(kMoments, start + static_cast<Nanos>(random() % 12))};
  };
  IntervalSet set;
  std::bitset<kMoments> bits;
  for (int step = 0; step < 3000; ++step) {
    const Interval span = any_span();
    const bool adds = random() % 2 == 0;
    adds ? set.add(span) : set.remove(span);
    for (Nanos time = span.start; time < span.end; ++time) bits[time] = adds;

    const Interval window = any_span();
    Nanos held = 0;
    for (Nanos time = window.start; time < window.end; ++time) held += bits[time] ? 1 : 0;
    ASSERT_EQ(set.length_in(window), held);
    ASSERT_EQ(set.covers(window), held == window.length());
    ASSERT_EQ(set.missing_in(window).length_in({0, kMoments}), window.length() - held);
    ASSERT_EQ(set.intersection(IntervalSet(window)).length_in({0, kMoments}), held);
  }
}

}  // namespace
}  // namespace frameowl
