#include "live/projector/projector.h"

#include <gmock/gmock.h>

#include <set>

#include "live/deriver.h"
#include "tests/live/ticks.h"

namespace frameowl::metrics {
namespace {

using ::testing::AnyOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::MatchesRegex;
using ::testing::ThrowsMessage;

constexpr Nanos kMs = kMillisecond;

TEST(Registry, EveryRowIsComplete) {
  std::set<std::pair<std::string_view, std::string_view>> titles;
  for (const Metric& metric : registry()) {
    SCOPED_TRACE(metric.id);
    for (const std::string_view text : {metric.title_zh, metric.unit, metric.source, metric.tells,
                                        metric.tells_zh, metric.cannot_tell, metric.cannot_tell_zh}) {
      EXPECT_FALSE(text.empty());
    }
    EXPECT_TRUE(titles.emplace(metric.platform(), metric.title).second);
    EXPECT_THAT(metric.scope, AnyOf("app", "foreground-device", "device"));
    EXPECT_THAT(metric.summary, AnyOf("mean", "sum", "last", "max"));
    EXPECT_THAT(metric.better, AnyOf("", "lower", "higher"));
    EXPECT_THAT(std::string(metric.formula), MatchesRegex("[a-z0-9-]+\\.v[0-9]+"));
    EXPECT_EQ(metric.recipe.empty(), metric.direction.empty());
  }
  EXPECT_GE(make_plan("ios", "app", {}).metrics.size(), 66);
}

TEST(Plan, TakesWhatTheGlobsMatchAndNamesItsVersions) {
  const Plan plan = make_plan("ios", "app", {"ios.foreground.gpu.*"});
  EXPECT_EQ(plan.metrics.size(), 3);
  EXPECT_EQ(plan.versions.at("device-gpu-gauge"), "device-gpu-gauge.v2");
  EXPECT_EQ(plan.versions.at("device-gpu-source-once"), "device-gpu-source-once.v1");
  EXPECT_THAT([] { make_plan("ios", "app", {"*.fps", "ios.nope"}); },
              ThrowsMessage<Error>(HasSubstr("ios.nope")));
  EXPECT_THAT([] { make_plan("ios", "app", {"*.hang.*"}); }, ThrowsMessage<Error>(HasSubstr("live")));
}

TEST(Plan, AnUnknownVersionIsRefused) {
  Plan plan = make_plan("ios", "app", {});
  plan.versions["device-gpu-gauge"] = "device-gpu-gauge.v3";
  EXPECT_THAT([&] { make_deriver(plan); }, ThrowsMessage<Error>(HasSubstr("device-gpu-gauge.v3")));
}

TEST(Slot, PublishesTheNewestReadingOnce) {
  Slot slot;
  EXPECT_EQ(shown(slot.take(kSecond)), "warmup");
  slot.set(1200 * kMs, 5);
  slot.set(1700 * kMs, 0);
  EXPECT_EQ(shown(slot.take(2 * kSecond)), "0");
  EXPECT_EQ(shown(slot.take(3 * kSecond)), "no-new-sample");
  EXPECT_EQ(shown(slot.take(4 * kSecond)), "stale");
}

TEST(Slot, ASourceThatWaversAroundTheTickLosesNoReading) {
  Slot slot;
  slot.set(1010 * kMs, 1);
  slot.set(1990 * kMs, 2);
  EXPECT_EQ(shown(slot.take(2 * kSecond)), "1");
  EXPECT_EQ(shown(slot.take(3 * kSecond)), "2");
}

TEST(Slot, RatesUseThePhonesClockAndSpanNoResetOrRestart) {
  Slot slot;
  Nanos tick = 0;
  const auto next = [&](double total, Nanos device_time, int generation) {
    slot.count(tick + 500 * kMs, total, device_time, generation);
    return shown(slot.take(tick += kSecond));
  };
  EXPECT_EQ(next(100, 10 * kSecond, 1), "warmup");
  EXPECT_EQ(next(150, 12 * kSecond, 1), "25");
  EXPECT_EQ(next(10, 13 * kSecond, 1), "reset");
  EXPECT_EQ(next(10, 14 * kSecond, 1), "0");
  EXPECT_EQ(next(900, 15 * kSecond, 2), "warmup");
  slot.count(tick + 100 * kMs, 1000, 16 * kSecond, 2);
  EXPECT_EQ(next(1000, 19 * kSecond, 2), "25");
}

class Projecting : public ::testing::Test {
 protected:
  Projecting() { projector_.set_app(AppPlace::kForeground, 1); }

  // The phone's clock is 100 s ahead.
  void present(Nanos time) { projector_.frames().add(time, time + 100 * kSecond); }
  void draw(Nanos from, Nanos to, Nanos period) {
    for (Nanos time = from; time < to; time += period) present(time);
  }
  std::vector<Tick> publish(int last) {
    std::vector<Tick> ticks;
    for (int second = 1; second <= last; ++second) ticks.push_back(projector_.publish(second * kSecond));
    return ticks;
  }

  Projector projector_{make_plan("ios", "app", {})};
};

TEST_F(Projecting, FrameMetricsMatchAWorkedExample) {
  projector_.frames().watch(0);
  Nanos time = 0;
  present(time);
  for (const int ms : {16, 16, 16, 50, 16, 16, 16, 100, 16, 16, 16, 130, 130, 16, 16, 16})
    present(time += ms * kMs);
  projector_.frames().complete_until(2 * kSecond);
  const std::vector<Tick> ticks = publish(4);
  const std::pair<std::string, double> expected[] = {{"fps", 17},
                                                     {"time", 37.625},
                                                     {"time_p50", 16},
                                                     {"time_p90", 115},
                                                     {"time_p95", 130},
                                                     {"time_max", 130},
                                                     {"fps_low_1pct", 7.692},
                                                     {"time_stddev", 40.867},
                                                     {"pacing_jitter", 30.933},
                                                     {"small_jank", 4},
                                                     {"jank", 3},
                                                     {"big_jank", 2},
                                                     {"stutter", 59.801}};
  for (const auto& [name, value] : expected) {
    EXPECT_NEAR(*sample_of(ticks[1], "ios.frame." + name).value, value, 0.001) << name;
  }
  EXPECT_THAT(column(ticks, "ios.frame.fps"), ElementsAre("warmup", "17", "0", "stale"));
  EXPECT_EQ(column(ticks, "ios.frame.time")[2], "no-frames");
}

TEST_F(Projecting, AGapEndsTheSegmentAndSpoilsOnlyItsWindows) {
  projector_.frames().watch(0);
  draw(0, 5 * kSecond, 20 * kMs);
  draw(4900 * kMs, 5 * kSecond, 20 * kMs);
  projector_.frames().unwatch(1500 * kMs, reason::kNotForeground);
  projector_.frames().watch(2500 * kMs);
  projector_.frames().complete_until(5 * kSecond);
  const std::vector<Tick> ticks = publish(6);
  EXPECT_THAT(column(ticks, "ios.frame.fps"),
              ElementsAre("warmup", "50", "not-foreground", "not-foreground", "50", "50"));
  const std::vector<Present> frames = frames_of(ticks);
  ASSERT_EQ(frames.size(), 200);
  for (std::size_t i = 0; i < frames.size(); ++i) {
    EXPECT_EQ(frames[i].frame_time.get(), i == 0 || i == 75 ? std::nullopt : std::optional(20 * kMs)) << i;
  }
}

TEST_F(Projecting, AGapOnAStillScreenEndsTheSegmentHoweverLongAgo) {
  projector_.frames().watch(0);
  present(100 * kMs);
  projector_.frames().lose({1200 * kMs, 1300 * kMs});
  present(8 * kSecond);
  projector_.frames().complete_until(9 * kSecond);
  EXPECT_THAT(frames_of(publish(9)), ElementsAre(Present{100 * kMs, {}, {}}, Present{8 * kSecond, {}, {}}));
}

TEST_F(Projecting, TheFpsSeriesCoversTheRunSoFar) {
  projector_.frames().watch(0);
  draw(0, 2 * kSecond, 20 * kMs);
  draw(2 * kSecond, 3 * kSecond, 50 * kMs);
  draw(3 * kSecond, 4 * kSecond, 25 * kMs);
  projector_.frames().complete_until(4 * kSecond);
  const std::vector<Tick> ticks = publish(5);
  EXPECT_EQ(column(ticks, "ios.frame.fps_median")[4], "45");
  EXPECT_EQ(column(ticks, "ios.frame.fps_stability")[4], "75");
  EXPECT_EQ(column(ticks, "ios.frame.fps_variance")[4], "150");
  EXPECT_EQ(column(ticks, "ios.frame.fps_variability")[4], "16.6667");
  EXPECT_EQ(column(ticks, "ios.frame.fps_drop")[4], "900");
}

TEST_F(Projecting, InstancesComeAndGo) {
  const std::string cores = "ios.device.cpu.core_usage";
  projector_.slot(cores, "10").set(500 * kMs, 7);
  EXPECT_THAT(column(publish(3), cores + "[10]"), ElementsAre("7", "no-new-sample", "absent"));
  EXPECT_EQ(shown(sample_of(projector_.publish(4 * kSecond), cores).value), "stale");
}

TEST_F(Projecting, TheScopeDecidesWhatTheAppsPlaceRulesOut) {
  Nanos time = 0;
  const auto next = [&] {
    const auto ids = {"ios.device.threads", "ios.app.threads", "ios.foreground.core_animation.fps"};
    for (const char* id : ids) projector_.slot(id).set(time, 1);
    const Tick tick = projector_.publish(time += kSecond);
    std::vector<std::string> values;
    for (const char* id : ids) values.push_back(shown(sample_of(tick, id).value));
    return values;
  };
  EXPECT_THAT(next(), ElementsAre("1", "1", "1"));
  projector_.set_app(AppPlace::kBackground, 1);
  EXPECT_THAT(next(), ElementsAre("1", "1", "not-foreground"));
  projector_.set_app(AppPlace::kNotRunning, 1);
  EXPECT_THAT(next(), ElementsAre("1", "not-running", "not-running"));
  projector_.set_connected(false);
  EXPECT_THAT(next(), ::testing::Each("disconnected"));
}

}  // namespace
}  // namespace frameowl::metrics
