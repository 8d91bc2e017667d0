#pragma once

#include <atomic>

#include "app/phones/iphones.h"
#include "import/open_run.h"
#include "sim/ios/simulator.h"
#include "tests/live/ios/take.h"

namespace frameowl::metrics {

struct Wish {
  std::string os = "16";
  std::string scenario;
  std::vector<std::string> globs;
  int seconds = 0;
  devices::LiveOptions live{std::string(sim::kAppId)};
  std::optional<std::vector<sim::ScriptedMessage>> graphics;
  Nanos timeout = 60 * kSecond;
  Nanos step = 250 * kMillisecond;
};

// A recording of a simulated phone, in time that passes as fast as the two can talk.
class Recorded {
 public:
  explicit Recorded(Wish wish)
      : simulator_({.versions = {wish.os},
                    .scenario = sim::parse_scenario(wish.scenario, "the test", sim::iphone_states()),
                    .graphics = wish.graphics,
                    .clock = [this] { return time_.load(); }}) {
    const Plan plan = make_plan("ios", wish.live.app_id, wish.globs);
    Take take(plan);
    wish.live.metrics = plan.metrics;
    wish.live.clock = [this] { return time_.load(); };
    wish.live.pass_time = [&] {
      take.session.advance(time_);
      if (time_ >= wish.seconds * kSecond + wish.step) return wish.live.stop->cancel();
      time_ += wish.step;
      simulator_.phone().plug();
    };
    devices::ios::LinkOptions link = simulator_.link_options();
    link.wait_limit.timeout = wish.timeout;
    const auto source = phones::Iphones(link).live_source("", wish.live);
    subject = source->prepare();
    source->run({[&](const RawEvent& event) { take.session.feed(events.emplace_back(event)); },
                 [&](Nanos taken, const std::string& image) {
                   screenshots.emplace_back(taken, image.substr(1, 3));
                 }});
    take.session.stop(time_);
    ticks = take.finish();
    result = open_run(take.path(), 1);
  }

  // Without the closing tick.
  std::vector<std::string> operator[](std::string_view series) const {
    std::vector<std::string> values = column(ticks, series);
    values.pop_back();
    return values;
  }
  int calls(const std::string& selector) { return simulator_.phone().memory()->calls[selector]; }
  int open_channels() { return simulator_.phone().memory()->open_channels; }
  sim::AppModel& truth() { return simulator_.phone().app(); }

  Subject subject;
  std::vector<RawEvent> events;
  std::vector<Tick> ticks;
  frameowl::Run result;
  std::vector<std::pair<Nanos, std::string>> screenshots;

 private:
  std::atomic<Nanos> time_ = 0;
  sim::IphoneSimulator simulator_;
};

}  // namespace frameowl::metrics
