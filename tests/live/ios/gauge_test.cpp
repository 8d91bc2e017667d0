#include <gmock/gmock.h>
#include <rapidcheck.h>

#include <cmath>
#include <set>

#include "tests/live/ios/events.h"
#include "tests/live/ios/take.h"

namespace frameowl::metrics {
namespace {

using ios_events::AppState;
using ::testing::ElementsAre;
using ::testing::ElementsAreArray;
using ::testing::HasSubstr;
using ::testing::ThrowsMessage;
using Shown = std::vector<std::string>;

constexpr Nanos kMs = kMillisecond;
constexpr const char* kStamp = "XRVideoCardRunTimeStamp";
constexpr const char* kDevice = "ios.foreground.gpu.device_utilization";

Plan gauge_plan() { return make_plan("ios", "app", {"ios.foreground.gpu.*"}); }

RawValue message(const RawValue& value, const RawValue& stamp) {
  return RawValue::dictionary({{kStamp, stamp},
                               {"Device Utilization %", value},
                               {"Renderer Utilization %", value},
                               {"Tiler Utilization %", value}});
}

// The app is in front, and the graphics channel has started.
class Gauges {
 public:
  Gauges() {
    for (const RawEvent& event : events.opening()) feed(event);
    feed(events.binding(0));
  }

  RawEvent sample(Nanos arrival, const RawValue& value) {
    return events.make(arrival, ios_events::kGraphics, message(value, arrival));
  }
  void feed(const RawEvent& event) { take.session.feed(event); }
  void send(Nanos arrival, const RawValue& value) { feed(sample(arrival, value)); }

  // One rule serves all three gauges, so each is checked against the first.
  Shown until(int seconds) {
    take.session.stop(seconds * kSecond);
    ticks = take.finish();
    ticks.resize(seconds);
    const Shown device = column(ticks, kDevice);
    EXPECT_EQ(column(ticks, "ios.foreground.gpu.renderer_utilization"), device);
    EXPECT_EQ(column(ticks, "ios.foreground.gpu.tiler_utilization"), device);
    for (const Tick& tick : ticks) EXPECT_TRUE(sample_of(tick, kDevice).receipt);
    return device;
  }

  Events events;
  Take take{gauge_plan()};
  std::vector<Tick> ticks;
};

TEST(GaugeFormula, PassesOnlyAFiniteNumberFrom0To100) {
  const std::pair<RawValue, std::string> cases[] = {{0, "0"},
                                                    {100, "100"},
                                                    {12.5, "12.5"},
                                                    {100.0, "100"},
                                                    {{}, "not-a-number"},
                                                    {"25", "not-a-number"},
                                                    {true, "not-a-number"},
                                                    {false, "not-a-number"},
                                                    {NAN, "not-a-number"},
                                                    {INFINITY, "not-a-number"},
                                                    {-INFINITY, "not-a-number"},
                                                    {RawValue::array({25}), "not-a-number"},
                                                    {-1, "out-of-range"},
                                                    {-0.001, "out-of-range"},
                                                    {100.001, "out-of-range"},
                                                    {101, "out-of-range"},
                                                    {RawValue::unsigned_integer(UINT64_MAX), "out-of-range"}};
  Gauges gauges;
  Shown expected;
  for (const auto& [value, published] : cases) {
    gauges.send(static_cast<Nanos>(expected.size()) * kSecond + 500 * kMs, value);
    expected.push_back(published);
  }
  EXPECT_THAT(gauges.until(static_cast<int>(expected.size())), ElementsAreArray(expected));
}

TEST(GaugeFormula, DeviceIsItsOwnGaugeAndAMessageMayLackKeys) {
  Gauges gauges;
  gauges.feed(gauges.events.make(
      500 * kMs, ios_events::kGraphics,
      RawValue::dictionary({{"Renderer Utilization %", 30}, {"Tiler Utilization %", 20}})));
  gauges.feed(
      gauges.events.make(1500 * kMs, ios_events::kGraphics,
                         RawValue::dictionary({{"Device Utilization %", 25}, {"Tiler Utilization %", 90}})));
  gauges.take.session.stop(2 * kSecond);
  const std::vector<Tick> ticks = gauges.take.finish();
  EXPECT_THAT(column(ticks, kDevice), ElementsAre("unsupported", "25", "absent"));
  EXPECT_THAT(column(ticks, "ios.foreground.gpu.tiler_utilization"), ElementsAre("20", "90", "absent"));
}

TEST(GaugePolicy, PublishesASourceOnceAndANewOneOfTheSameValueAgain) {
  Gauges gauges;
  gauges.send(500 * kMs, 25);
  gauges.send(70500 * kMs, 25);
  Shown expected(71, "stale");
  expected[0] = expected[70] = "25";
  expected[1] = "no-new-sample";
  EXPECT_EQ(gauges.until(71), expected);
}

TEST(GaugePolicy, KeepsOnlyTheNewestEvenIfItIsInvalid) {
  Gauges gauges;
  for (const Nanos value : {10, 20, 30}) gauges.send(value * 10 * kMs, value);
  gauges.send(2200 * kMs, 40);
  gauges.send(2700 * kMs, 400);
  EXPECT_THAT(gauges.until(4), ElementsAre("30", "no-new-sample", "out-of-range", "no-new-sample"));
}

TEST(GaugePolicy, TheAgeIsFrom0To2SecondsInclusive) {
  for (const auto& [age, published] :
       {std::pair{Nanos{0}, "25"}, {2 * kSecond, "25"}, {2 * kSecond + 1, "stale"}}) {
    Gauges gauges;
    gauges.take.session.advance(4 * kSecond);
    gauges.send(5 * kSecond - age, 25);
    EXPECT_EQ(gauges.until(5)[4], published) << age;
  }
}

TEST(GaugePolicy, TheReceiptTellsHowAValueCameToBe) {
  Gauges gauges;
  gauges.send(1750 * kMs, 25);
  gauges.until(3);
  Receipt expected{"device-gpu-source-once.v1", "device-gpu-gauge.v2", "", std::nullopt, false};
  EXPECT_EQ(sample_of(gauges.ticks[0], kDevice).receipt, expected);
  expected = {expected.policy, expected.formula, "ios.graphics/0/3/2", 250 * kMs, true};
  EXPECT_EQ(sample_of(gauges.ticks[1], kDevice).receipt, expected);
  expected = {expected.policy, expected.formula, expected.source_id, 1250 * kMs, false};
  EXPECT_EQ(sample_of(gauges.ticks[2], kDevice).receipt, expected);
  EXPECT_THAT(gauges.take.jsonl(),
              HasSubstr(R"("source_id":"ios.graphics/0/3/2","age_s":0.25,"novel":true,"reason":null,)"
                        R"("device_window":"unverified","device_timestamp_unit":"unverified")"));
}

TEST(GaugePolicy, AViolationClearsTheSlotAndTheNextSourceIsTaken) {
  using Damage = std::function<void(RawEvent&)>;
  const std::tuple<const char*, Damage, const char*> cases[] = {
      {"service", [](RawEvent& event) { event.source = ios_events::kSysmon; }, "wrong-source"},
      {"channel", [](RawEvent& event) { event.channel = 99; }, "wrong-source"},
      {"selector", [](RawEvent& event) { event.selector = "other:"; }, "wrong-source"},
      {"undecoded", [](RawEvent& event) { event.decoded = false; }, "undecoded"},
      {"no dictionary", [](RawEvent& event) { event.value = 25; }, "undecoded"},
      {"dropped", [](RawEvent& event) { ++event.sequence; }, "events-lost"},
      {"same sequence", [](RawEvent& event) { --event.sequence; }, "out-of-order"},
      {"arrival", [](RawEvent& event) { event.arrival = 199 * kMs; }, "out-of-order"},
      {"same stamp", [](RawEvent& event) { event.value = message(20, 200 * kMs); }, "out-of-order"},
      {"earlier stamp", [](RawEvent& event) { event.value = message(20, 5); }, "out-of-order"},
      {"text stamp", [](RawEvent& event) { event.value = message(20, "later"); }, "out-of-order"},
      {"NaN stamp", [](RawEvent& event) { event.value = message(20, NAN); }, "out-of-order"},
  };
  for (const auto& [name, damage, why] : cases) {
    Gauges gauges;
    gauges.send(200 * kMs, 10);
    RawEvent damaged = gauges.sample(700 * kMs, 20);
    damage(damaged);
    gauges.feed(damaged);
    gauges.events.make(0, ios_events::kGraphics,
                       {});  // A loss, after which the channel's numbers agree again.
    gauges.send(1200 * kMs, 30);
    gauges.send(1700 * kMs, 40);
    EXPECT_THAT(gauges.until(2), ElementsAre(why, "40")) << name;
  }
}

TEST(GaugePolicy, ASampleTakenForAnotherTargetOrScopeIsRefused) {
  for (const std::string key : {"pid", "generation", "epoch", "reconnects", "scope"}) {
    Gauges gauges;
    gauges.send(200 * kMs, 10);
    gauges.feed(gauges.events.binding(300 * kMs, {key, 99}));
    gauges.send(700 * kMs, 20);
    EXPECT_THAT(gauges.until(1), ElementsAre(key == "scope" ? "wrong-source" : "target-changed")) << key;
  }
}

TEST(GaugePolicy, LeavingOrEnteringTheForegroundClearsTheSlot) {
  Gauges gauges;
  const auto move = [&](Nanos time, AppState state, int epoch) {
    gauges.feed(gauges.events.target(time, state, epoch));
    gauges.feed(gauges.events.binding(time, {"epoch", epoch}));
  };
  gauges.send(200 * kMs, 10);
  move(500 * kMs, AppState::kBackground, 2);
  gauges.send(700 * kMs, 20);
  gauges.send(1200 * kMs, 30);
  move(1500 * kMs, AppState::kForeground, 3);
  gauges.send(2200 * kMs, 40);
  gauges.send(3200 * kMs, 50);
  gauges.feed(gauges.events.target(3300 * kMs, AppState::kBackground, 4));
  gauges.feed(gauges.events.target(3400 * kMs, AppState::kForeground, 5));
  EXPECT_THAT(gauges.until(4), ElementsAre("not-foreground", "warmup", "40", "warmup"));
}

TEST(GaugePolicy, AReconnectClearsTheSlot) {
  Gauges gauges;
  gauges.send(200 * kMs, 10);
  gauges.feed(gauges.events.host(300 * kMs, ios_events::kDisconnected, {}));
  gauges.feed(gauges.events.connected(400 * kMs, 1));
  gauges.feed(gauges.events.binding(1100 * kMs, {"reconnects", 1}));
  gauges.feed(gauges.events.make(1200 * kMs, ios_events::kGraphics, message(20, 1)));
  EXPECT_THAT(gauges.until(2), ElementsAre("warmup", "20"));
}

TEST(GaugePolicy, AnEventThatNamesAnUnknownVersionIsAnError) {
  for (const auto& named :
       {std::pair{"formula", "device-gpu-gauge.v3"}, {"policy", "device-gpu-source-once.v0"}}) {
    EXPECT_THAT([&] { make_deriver(gauge_plan())->feed(Events().binding(0, named)); },
                ThrowsMessage<Error>(HasSubstr(named.second)));
  }
}

// Each sample has a value of its own, so a published value names its source without the receipt's help.
class RandomRun {
 public:
  RandomRun() {
    for (const RawEvent& event : events_.opening()) deriver_->feed(event);
    deriver_->feed(events_.binding(0));
  }

  void act(int choice, Nanos pause) {
    now_ += pause;
    for (; tick_ < now_; tick_ += kTickPeriod) check(deriver_->publish(tick_));
    if (choice == 0) return move();
    if (choice == 1 && !sent_.empty()) return deriver_->feed(sent_[pause % sent_.size()]);
    const double value = static_cast<double>(sent_.size()) / 8;
    const RawValue odd[] = {-1 - value, 101 + value, NAN, true, "5"};
    const Nanos arrival = choice == 2 ? now_ - 3 * pause : choice == 3 ? now_ + 3 * pause : now_;
    sent_.push_back(
        events_.make(arrival, ios_events::kGraphics, message(choice == 4 ? odd[pause % 5] : value, now_)));
    epochs_.push_back(epoch_);
    if (choice != 5) deriver_->feed(sent_.back());
  }
  std::size_t published() const { return published_.size(); }

 private:
  void move() {
    ++epoch_;
    deriver_->feed(
        events_.target(now_, epoch_ % 2 == 1 ? AppState::kForeground : AppState::kBackground, epoch_));
    deriver_->feed(events_.binding(now_, {"epoch", epoch_}));
  }

  void check(const Tick& tick) {
    const Sample sample = sample_of(tick, kDevice);
    RC_ASSERT(sample.receipt.has_value());
    if (!sample.value) return;
    RC_ASSERT(*sample.value >= 0 && *sample.value <= 100);
    const auto source = static_cast<std::size_t>(*sample.value * 8);
    const Nanos age = tick.time - sent_.at(source).arrival;
    RC_ASSERT(published_.insert(source).second);
    RC_ASSERT(age >= 0 && age <= 2 * kSecond && sample.receipt->age == age && sample.receipt->novel);
    RC_ASSERT(epoch_ % 2 == 1 && epochs_[source] == epoch_);
  }

  Events events_;
  std::unique_ptr<Deriver> deriver_ = make_deriver(gauge_plan());
  std::vector<RawEvent> sent_;
  std::vector<int> epochs_;
  std::set<std::size_t> published_;
  int epoch_ = 1;
  Nanos now_ = 0;
  Nanos tick_ = kTickPeriod;
};

TEST(GaugePolicy, NoSourceIsEverPublishedTwiceStaleOrOutOfRange) {
  std::size_t published = 0;
  EXPECT_TRUE(rc::check([&] {
    RandomRun run;
    for (int step = 0; step < 30; ++step) {
      run.act(*rc::gen::resize(100, rc::gen::inRange(0, 16)),
              *rc::gen::resize(100, rc::gen::inRange<Nanos>(1, 1200 * kMs)));
    }
    published += run.published();
  }));
  EXPECT_GT(published, 200);
}

}  // namespace
}  // namespace frameowl::metrics
