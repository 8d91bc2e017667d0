#include <gmock/gmock.h>
#include <rapidcheck.h>

#include <cmath>

#include "devices/ios/live/app_follower.h"
#include "devices/wire/bytes.h"
#include "live/ios/engine.h"
#include "live/script/script.h"
#include "tests/live/ios/events.h"
#include "tests/live/ticks.h"

// What the simulated phone never sends.
namespace frameowl::metrics {
namespace {

using ::testing::ElementsAre;

constexpr Nanos kMs = kMillisecond;
constexpr std::int64_t kOnGlass = 0x31800344;
constexpr std::int64_t kProgrammed = 0x31800318;
constexpr const char* kCounters = "ios.device.gpu.counter.source_native";

class Engine : public ::testing::Test {
 protected:
  Engine() {
    for (const RawEvent& event : events_.opening()) deriver_->feed(event);
    deriver_->feed(
        events_.host(0, ios_events::kStarted, RawValue::dictionary({{"source", ios_events::kDisplay}})));
  }

  // In the middle of the next second.
  RawEvent event(std::string_view source, RawValue value, std::string_view selector = "") {
    return events_.make(now_ + 500 * kMs, source, std::move(value), selector);
  }
  void send(std::string_view source, RawValue value, std::string_view selector = "") {
    deriver_->feed(event(source, std::move(value), selector));
  }
  // Ten swaps within the next second.
  RawEvent swaps(std::initializer_list<std::int64_t> ids) {
    RawValue records = RawValue::array();
    for (Nanos time = now_; time < now_ + kSecond; time += 100 * kMs) {
      for (const std::int64_t id : ids) records.push(RawValue::array({id, time + id % 256}));
    }
    return events_.make(now_ + kSecond, ios_events::kDisplay, records);
  }
  std::string next(std::string_view series) {
    tick_ = deriver_->publish(now_ += kSecond);
    return column({tick_}, series)[0];
  }
  std::string fps_after(const RawEvent& event) {
    deriver_->feed(event);
    return next("ios.frame.fps");
  }

  Events events_;
  std::unique_ptr<Deriver> deriver_ = make_deriver(make_plan("ios", "app", {"*"}));
  Nanos now_ = 0;
  Tick tick_;
};

TEST_F(Engine, CountsOneKindOfSwapAndPrefersTheOneOnGlass) {
  fps_after(swaps({kProgrammed + 1, kProgrammed + 2}));
  EXPECT_EQ(fps_after(swaps({kProgrammed + 1, kProgrammed + 2})), "10");
  EXPECT_EQ(fps_after(swaps({kProgrammed, kOnGlass})), "events-lost");
  fps_after(swaps({kProgrammed, kOnGlass}));
  EXPECT_EQ(fps_after(swaps({kProgrammed, kOnGlass})), "10");
}

TEST_F(Engine, ALostBatchOfSwapsIsAGapAndNoJank) {
  fps_after(swaps({kOnGlass}));
  swaps({kOnGlass});
  EXPECT_EQ(next("ios.frame.fps"), "stale");
  EXPECT_EQ(fps_after(swaps({kOnGlass})), "events-lost");
  fps_after(swaps({kOnGlass}));
  EXPECT_EQ(tick_.frames.at(0).frame_time.get(), std::nullopt);
  EXPECT_EQ(fps_after(swaps({kOnGlass})), "10");
}

TEST_F(Engine, SilenceIs0FpsOnlyWhileThePhoneAnswersAndCoreAnimationAgrees) {
  deriver_->feed(events_.binding(0));
  next("ios.frame.fps");
  EXPECT_EQ(next("ios.frame.fps"), "stale");
  EXPECT_EQ(fps_after(events_.clock(now_ + 900 * kMs)), "0");
  for (int i = 0; i < 4; ++i)
    send(ios_events::kGraphics, RawValue::dictionary({{"CoreAnimationFramesPerSecond", 59}}));
  EXPECT_EQ(fps_after(events_.clock(now_ + 900 * kMs)), "no-display-events");
}

TEST_F(Engine, OddNumbersAreMissingAndADrainSentUnsignedIsNegative) {
  send(ios_events::kEnergy,
       RawValue::dictionary(
           {{Events::kPid, RawValue::dictionary({{"energy.cost", -10}, {"energy.cpu.cost", "3"}})}}));
  send(ios_events::kBattery,
       RawValue::dictionary({{"InstantAmperage", RawValue::unsigned_integer(-500)}, {"Voltage", 4000}}));
  EXPECT_EQ(next("ios.app.energy.total"), "out-of-range");
  EXPECT_EQ(shown(sample_of(tick_, "ios.app.energy.cpu").value), "not-a-number");
  EXPECT_EQ(shown(sample_of(tick_, "ios.device.thermal.cost").value), "unsupported");
  EXPECT_EQ(shown(sample_of(tick_, "ios.device.battery.power").value), "2000");
}

TEST_F(Engine, AnEventWithoutASourceIsNotOfTheMetricsThatOnlyFilesHave) {
  deriver_->feed({.decoded = false});
  EXPECT_EQ(next("ios.app.threads"), "warmup");
}

TEST_F(Engine, AnAttributeThatThePhoneLacksIsUnsupported) {
  send(ios_events::kSysmon, RawValue::dictionary({{"procAttrs", RawValue::array({"pid", "threadCount"})}}),
       "setConfig:");
  const RawValue processes = RawValue::dictionary({{Events::kPid, RawValue::array({Events::kPid, 9})}});
  send(ios_events::kSysmon, RawValue::array({RawValue::dictionary({{"Processes", processes}})}));
  EXPECT_EQ(next("ios.app.threads"), "9");
  EXPECT_EQ(shown(sample_of(tick_, "ios.app.memory.footprint").value), "unsupported");
}

TEST_F(Engine, AProcessThatIsLeftOutIsUnchangedUnlessItEndedOrASampleWasLost) {
  const auto sample = [&](const RawValue& processes, const RawValue& dead = {}) {
    send(ios_events::kSysmon,
         RawValue::array({RawValue::dictionary({{"Processes", processes}, {"DeadProcesses", dead}})}));
    return next("ios.app.threads");
  };
  const RawValue app = RawValue::dictionary({{Events::kPid, RawValue::array({9})}});
  send(ios_events::kSysmon, RawValue::dictionary({{"procAttrs", RawValue::array({"threadCount"})}}),
       "setConfig:");
  EXPECT_EQ(sample(app), "9");
  EXPECT_EQ(sample(RawValue::dictionary()), "9");
  event(ios_events::kSysmon, {});
  EXPECT_EQ(sample(RawValue::dictionary()), "no-new-sample");
  EXPECT_EQ(sample(app), "9");
  EXPECT_EQ(sample(RawValue::dictionary(), RawValue::array({Events::kPid})), "no-new-sample");
}

TEST_F(Engine, TheLoadOfAFewMillisecondsIsNotPublished) {
  const auto share_over = [&](Nanos length) {
    send(ios_events::kSysmon, RawValue::array({RawValue::dictionary(
                                  {{"StartMachAbsTime", 0},
                                   {"EndMachAbsTime", length},
                                   {"CPUCount", 2},
                                   {"SystemCPUUsage", RawValue::dictionary({{"CPU_TotalLoad", 0}})}})}));
    return next("ios.device.cpu.share");
  };
  EXPECT_EQ(share_over(3 * kMs), "warmup");
  EXPECT_EQ(share_over(kSecond), "0");
}

RawValue counter_schema(const char* formulas) {
  const RawValue derived = RawValue::array({RawValue::array({"Busy", 100, "", "Busy", 100, ""})});
  const RawValue raw =
      RawValue::array({RawValue::array({"level", false}), RawValue::array({"_cycles", false}),
                       RawValue::array({"_busy", false})});
  return RawValue::array(
      {0, 0, 1, 3,
       RawValue::dictionary(
           {{0, derived}, {1, raw}, {2, formulas}, {3, RawValue::dictionary({{"num_cores", 5}})}}),
       1});
}

// A row is the time, then level, _cycles and _busy.
RawValue counter_rows(int count, std::initializer_list<std::uint64_t> numbers) {
  std::string data;
  for (const std::uint64_t number : numbers) devices::append_le(data, number, 8);
  return RawValue::array({1, 0, 1, count, RawValue::data(data)});
}

TEST_F(Engine, GpuCountersTellTheirStatesApart) {
  const std::string busy = std::string(kCounters) + "[Busy]";
  EXPECT_EQ(next(kCounters), "warmup");
  send(ios_events::kGpuCounters, RawValue::array(), "requestDeviceGPUInfo");
  EXPECT_EQ(next(kCounters), "no-schema");
  send(ios_events::kGpuCounters,
       counter_schema("function Busy() { return Math.max(0, _busy_norm) * level; }"));
  EXPECT_EQ(next(kCounters), "no-rows");
  send(ios_events::kGpuCounters, counter_rows(3, {0, 1, 1000, 500, 100, 1, 1100, 600, 400, 2, 1400, 630}));
  EXPECT_EQ(next(busy), "40") << "100 for a quarter of the time, and 20 for the rest";
  send(ios_events::kGpuCounters, counter_rows(2, {500, 1, 1500}));
  EXPECT_EQ(next(busy), "undecoded");
  send(ios_events::kGpuCounters, counter_rows(2, {600, 1, 1600, 700, 700, 1, 10, 5}));
  EXPECT_EQ(next(busy), "reset");
  send(ios_events::kGpuCounters, RawValue::array({counter_rows(1, {800, 1, 110, 10})}), "flushRemainingData");
  EXPECT_THAT(column({deriver_->close(now_ + kSecond)}, busy), ElementsAre("5"));
}

TEST_F(Engine, TheGpusParametersReplaceTheFormulasDefaults) {
  send(ios_events::kGpuCounters,
       counter_schema("var num_cores = 1; function Busy() { return _busy_norm / num_cores; }"));
  send(ios_events::kGpuCounters, counter_rows(2, {0, 1, 0, 0, 100, 1, 100, 250}));
  EXPECT_EQ(next(std::string(kCounters) + "[Busy]"), "50");
}

TEST_F(Engine, AFormulaThatNeverEndsIsMissing) {
  send(ios_events::kGpuCounters,
       counter_schema("function Busy() { for (;;) try { while (true) {} } catch (e) {} }"));
  send(ios_events::kGpuCounters, counter_rows(2, {0, 1, 0, 0, 100, 1, 100, 50}));
  EXPECT_EQ(next(std::string(kCounters) + "[Busy]"), "formula-failed");
}

TEST(Script, IsBoundedAndHasOnlyArithmetic) {
  EXPECT_EQ(Script("var k = [2, 3]; function f() { return Math.pow(k[0], k[1]); }").call("f"), 8);
  for (const char* text :
       {"while (true) {}", "function f( {", "function f() { return f() + 1; }",
        "function f() { for (var s = 'x';;) s += s; }", "function f() { return Date.now(); }",
        "function f() { return Math.random(); }", "function f() { return +/a/.test('a'); }",
        "function f() { var a = []; a.length = 4e9; return a.indexOf(1); }", "var f = 1;"}) {
    EXPECT_EQ(Script(text).call("f"), std::nullopt) << text;
  }
}

// Made of the keys that the engine looks for, so that it reaches deep.
RawValue arbitrary_value(int depth) {
  const RawValue leaves[] = {{},
                             true,
                             0,
                             1,
                             2,
                             Events::kPid,
                             -1,
                             INT64_MAX,
                             INT64_MIN,
                             1e300,
                             NAN,
                             kOnGlass,
                             "text",
                             RawValue::data("12345678"),
                             RawValue::date(1e300)};
  const RawValue keys[] = {0,
                           1,
                           2,
                           Events::kPid,
                           "Processes",
                           "System",
                           "SystemCPUUsage",
                           "PerCPUUsage",
                           "CPUCount",
                           "EndMachAbsTime",
                           "reply",
                           "sent",
                           "ticks",
                           "since",
                           "state",
                           "time",
                           "net.rx.bytes",
                           "InstantAmperage",
                           "Voltage"};
  const auto below = [](std::size_t count) {
    return *rc::gen::resize(100, rc::gen::inRange<std::size_t>(0, count));
  };
  const std::size_t shape = depth == 0 ? 0 : below(3);
  if (shape == 0) return leaves[below(std::size(leaves))];
  RawValue value = shape == 1 ? RawValue::array() : RawValue::dictionary();
  for (std::size_t left = below(4); left > 0; --left) {
    shape == 1 ? value.push(arbitrary_value(depth - 1))
               : value.add(keys[below(std::size(keys))], arbitrary_value(depth - 1));
  }
  return value;
}

TEST_F(Engine, WhateverComesEachValueIsFiniteOrHasAReason) {
  const std::pair<std::string_view, std::string_view> kinds[] = {
      {ios_events::kSysmon, ""},      {ios_events::kDisplay, ""}, {ios_events::kGraphics, ""},
      {ios_events::kGpuCounters, ""}, {ios_events::kEnergy, ""},  {ios_events::kNetwork, ""},
      {ios_events::kConnections, ""}, {ios_events::kBattery, ""}, {ios_events::kDeviceInfo, "machTimeInfo"}};
  EXPECT_TRUE(rc::check([&] {
    for (const auto& [source, selector] : kinds) send(source, arbitrary_value(3), selector);
    for (const Sample& sample : deriver_->publish(now_ += kSecond).samples) {
      const bool sound = sample.value ? std::isfinite(*sample.value) : !sample.value.reason().empty();
      RC_ASSERT(sound);
    }
  }));
}

TEST(AppFollower, WhereNotificationsSayOnlyRunningTheListDecides) {
  devices::ios::AppFollower app({.bundle_id = "app"});
  devices::ios::Process process{.pid = 7, .bundle_id = "app", .foreground = true, .start_unix_seconds = 100};
  app.see({process}, 0);
  EXPECT_FALSE(app.list_is_due(0));
  EXPECT_FALSE(
      app.hear_state(RawValue::dictionary({{"pid", 7}, {"state", 4}, {"state_description", "Running"}})));
  EXPECT_TRUE(app.in_front());
  EXPECT_TRUE(app.list_is_due(0));
  process.foreground = false;
  EXPECT_EQ(app.see({process}, kSecond).value()["state"], RawValue(4));
  process.start_unix_seconds = 200;
  EXPECT_EQ(app.see({process}, 2 * kSecond).value()["generation"], RawValue(2)) << "the pid was used again";
}

}  // namespace
}  // namespace frameowl::metrics
