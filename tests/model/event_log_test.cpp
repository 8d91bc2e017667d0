#include "model/assembly/event_log.h"

#include <gtest/gtest.h>

#include <random>

namespace frameowl {
namespace {

struct Event {
  Nanos time;
  std::uint32_t lane;
  std::uint32_t serial;

  auto operator<=>(const Event&) const = default;
};

TEST(EventLog, GivesEventsByTimeThenLaneThenOrderAddedHoweverManyRunsOverlap) {
  std::mt19937 random(1);
  for (const int runs : {1, 8, 60, 500}) {
    EventLog<Event> log;
    std::vector<Event> expected;
    for (int run = 0; run < runs; ++run) {
      const std::size_t first = expected.size();
      const std::uint32_t lane = random() % 4;
      for (Nanos time = random() % 100; time < 200; time += random() % 9) {
        expected.push_back({time, lane, static_cast<std::uint32_t>(expected.size())});
      }
      log.append(std::span(expected).subspan(first), lane);
    }
    std::vector<Event> drained;
    log.drain([&](const Event& event) { drained.push_back(event); });
    std::sort(expected.begin(), expected.end());
    EXPECT_EQ(drained, expected) << runs;
  }
}

TEST(EventLog, KeepsLongPausesAndEveryChangeOfTheSteadyWordAcrossBlocks) {
  std::mt19937_64 random(1);
  std::vector<Event> expected;
  Nanos time = 0;
  for (std::uint32_t serial = 0; serial < 200'000; ++serial) {
    time += static_cast<Nanos>(random() % (serial % 1000 == 0 ? std::uint64_t{1} << 40 : 1000));
    if (serial == 5) time = expected.back().time + (Nanos{1} << 31);
    expected.push_back({time, static_cast<std::uint32_t>(random() % 3), serial});
  }
  expected.push_back({kMaxTime, 7, 7});
  EventLog<Event> log;
  log.append(expected, 0);
  std::vector<Event> drained;
  log.drain([&](const Event& event) { drained.push_back(event); });
  EXPECT_TRUE(drained == expected);
}

}  // namespace
}  // namespace frameowl
