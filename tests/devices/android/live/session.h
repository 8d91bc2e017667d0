#pragma once

#include <atomic>
#include <cmath>

#include "devices/android/live/source.h"
#include "devices/wire/fault.h"
#include "tests/devices/android/live/recorded.h"
#include "tests/support/android/simulated_android.h"

namespace frameowl::devices::android {

constexpr Nanos kStep = 10 * kMillisecond;

// A recording of a simulated phone behind the real adb server, in time that passes only while nothing is
// asked.
class Session {
 public:
  Session(const std::string& os, const std::string& scenario, const std::vector<std::string>& globs = {"*"})
      : rig(os, scenario, [this] { return now_.load(); }), out(std::string(sim::kAppId), globs) {
    options.app_id = sim::kAppId;
    options.metrics = out.plan.metrics;
    options.clock = [this] { return now_.load(); };
  }

  const test::Recorded& record(double seconds) {
    const auto end = static_cast<Nanos>(std::llround(seconds * kSecond));
    options.pass_time = [&] {
      pass(now_ == host_pause.start && !host_pause.empty() ? host_pause.length() : kStep);
      if (now_ < end || options.stop->cancelled()) return;
      options.stop->cancel();
      commands_.to = rig.sim().history().size();
    };
    const auto source = make_live_source(rig.phone(), options);
    subject = source->prepare();
    commands_.from = rig.sim().history().size();
    now_ += delay;
    source->run({[&](const RawEvent& event) { out.feed(event); },
                 [&](Nanos, const std::string& image) { screenshots.push_back(image); }});
    out.publish_until(now_);
    out.close();
    return out;
  }

  void wait(Nanos length) { pass(length); }

  // What the phone ran from the recording's start to its end.
  std::vector<std::vector<std::string>> commands_while_measuring() {
    const auto all = rig.sim().history();
    return {all.begin() + static_cast<std::ptrdiff_t>(commands_.from),
            all.begin() + static_cast<std::ptrdiff_t>(commands_.to)};
  }

  std::ptrdiff_t runs_of(const std::string& word) {
    return std::ranges::count_if(rig.sim().history(),
                                 [&](const auto& words) { return std::ranges::count(words, word) > 0; });
  }

 private:
  std::atomic<Nanos> now_ = 0;
  struct {
    std::size_t from = 0;
    std::size_t to = 0;
  } commands_;

 public:
  test::SimulatedAndroid rig;
  test::Recorded out;
  LiveOptions options;
  // From the start of the recording to the source's.
  Nanos delay = 0;
  // This computer stands still meanwhile.
  Interval host_pause;
  Subject subject;
  std::vector<std::string> screenshots;

 private:
  bool reachable() const {
    try {
      return rig.phone().run("true").ok();
    } catch (const LinkError&) {
      return false;
    }
  }

  // The adb server takes real time to notice a cable.
  void pass(Nanos length) {
    const bool was_unplugged = rig.sim().unplugged();
    now_ += length;
    if (rig.sim().unplugged() == was_unplugged) return;
    for (const Deadline deadline(60 * kSecond, nullptr); reachable() != was_unplugged;
         deadline.check("adb")) {
      Deadline(kStep, nullptr).sleep();
    }
  }
};

}  // namespace frameowl::devices::android
