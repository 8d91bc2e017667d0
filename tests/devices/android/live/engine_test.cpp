#include <gmock/gmock.h>

#include "model/live/android_events.h"
#include "tests/devices/android/live/recorded.h"

// What a simulated phone does not do, as raw events written out.
namespace frameowl::test {
namespace {

namespace events = android_events;
using testing::ElementsAre;
using testing::HasSubstr;

constexpr Nanos kPeriod = 10 * kMillisecond;
constexpr Nanos kPhoneClock = 900 * kSecond;

class AndroidEngine : public testing::Test {
 protected:
  AndroidEngine() {
    out.feed({.source = std::string(events::kLink),
              .selector = "connected",
              .value = RawValue::dictionary({{"uid", 10234}})});
    send(0, events::kProcesses, "PID UID NAME\n7 10234 a.b\n");
  }

  void send(int ms, std::string_view source, const std::string& text,
            RawValue value = RawValue::dictionary()) {
    value.add("text", text);
    out.feed({.source = std::string(source), .arrival = ms * kMillisecond, .value = std::move(value)});
  }
  // Of a layer that draws at 100 Hz.
  static std::string latency(int ms, Nanos clock = kPhoneClock) {
    std::string text = fmt::format("{}\n", kPeriod);
    for (int row = 126; row >= 0; --row)
      text += fmt::format("1\t{}\t0\n", clock + ms * kMillisecond - row * kPeriod);
    return text;
  }
  void poll(int ms, const std::string& layer = "a.b/Main#1", Nanos clock = kPhoneClock) {
    send(ms, events::kLatency, latency(ms, clock), RawValue::dictionary({{"layer", layer}}));
  }
  void poll_before_start(int ms) {
    const Nanos time = ms * kMillisecond;
    send(0, events::kLatency, latency(ms),
         RawValue::dictionary({{"layer", "a.b/Main#1"}, {"asked", time}, {"read", time}}));
  }
  void files(int ms, const std::string& lines) {
    send(ms, events::kKernelFiles, fmt::format("/proc/uptime:{} 0\n{}", 100 + ms / 1000.0, lines));
  }
  static std::string stat(int pid, int jiffies, int start = 5) {
    return fmt::format("/proc/{0}/stat:{0} (x) S 1 1 0 0 -1 0 0 0 0 0 {1} 0 0 0 0 0 3 0 {2}\n", pid, jiffies,
                       start);
  }
  std::string at(int second, const std::string& series) {
    out.publish_until(second * kSecond);
    return out.at(second, series);
  }

  Recorded out{"a.b"};
};

TEST_F(AndroidEngine, AnOverflowedRingIsAGapAndNotOneLongFrame) {
  for (const int ms : {0, 500, 1000, 1500, 2000, 2200, 3900, 4400, 4900, 5400}) poll(ms);
  EXPECT_EQ(at(3, "frame.fps"), "100");
  EXPECT_EQ(at(4, "frame.fps"), "events-lost");
  EXPECT_EQ(at(5, "frame.fps"), "100");
  EXPECT_EQ(out.longest_frame_time(), kPeriod);
}

TEST_F(AndroidEngine, AnotherLayerTakesOverWithNoFrameLostOrCountedTwice) {
  for (int ms = 0; ms <= 4000; ms += 500) poll(ms, ms < 2000 ? "a.b/One#1" : "a.b/Two#2");
  EXPECT_EQ(at(3, "frame.fps"), "100");
  EXPECT_EQ(at(4, "frame.fps"), "100");
  EXPECT_EQ(out.frames().size(), 400U);
  EXPECT_THAT(out.marks(), ElementsAre("layer: a.b/One#1", "layer: a.b/Two#2"));
  // The mark stands at the new layer's first frame.
  EXPECT_EQ(out.ticks.at(1).marks.at(0).time, 1510 * kMillisecond);
}

TEST_F(AndroidEngine, APollFromBeforeTheStartMakesTheFirstSecondWholeAndAddsNoFrame) {
  poll_before_start(-300);
  for (int ms = 200; ms <= 2200; ms += 500) poll(ms);
  EXPECT_EQ(at(1, "frame.fps"), "warmup");
  EXPECT_EQ(at(2, "frame.fps"), "100");
  EXPECT_EQ(out.frames().at(0).time, 0);
}

TEST_F(AndroidEngine, WhatASlowStartMissedIsLost) {
  poll_before_start(-300);
  for (int ms = 1500; ms <= 3000; ms += 500) poll(ms);
  EXPECT_EQ(at(2, "frame.fps"), "events-lost");
  EXPECT_EQ(at(3, "frame.fps"), "100");
}

TEST_F(AndroidEngine, NoFrameTimeSpansABlankOrDamagedRow) {
  for (int ms = 0; ms <= 8000; ms += 500) {
    std::string text = latency(ms);
    for (const auto& [at, row] :
         {std::pair(1200, "0\t0\t0"), {3200, "1\t9223372036854775807\t0"}, {5200, "1\t90x"}}) {
      const std::string whole = fmt::format("1\t{}\t0", kPhoneClock + at * kMillisecond);
      if (const std::size_t place = text.find(whole); place != std::string::npos)
        text.replace(place, whole.size(), row);
    }
    send(ms, events::kLatency, text, RawValue::dictionary({{"layer", "a.b/Main#1"}}));
  }
  for (const int second : {3, 5, 7}) EXPECT_EQ(at(second, "frame.fps"), "events-lost") << second;
  EXPECT_EQ(at(4, "frame.fps"), "100");
  EXPECT_EQ(out.longest_frame_time(), kPeriod);
}

TEST_F(AndroidEngine, ANewLayerWhoseRingHasOverflowedLostFrames) {
  send(0, events::kLatency, "", RawValue::dictionary({{"layer", ""}}));
  for (int ms = 1500; ms <= 5000; ms += 500) poll(ms);
  EXPECT_EQ(at(2, "frame.fps"), "events-lost");
  EXPECT_EQ(at(5, "frame.fps"), "100");
}

TEST_F(AndroidEngine, AnExitThatTheEventsLogMissedStillFailsTheRun) {
  send(500, events::kExits,
       "ApplicationExitInfo #0:\n timestamp=2026-10-27 22:19:33.701 pid=7 realUid=10234\n"
       " process=a.b reason=5 (APP CRASH(NATIVE)) subreason=0 (UNKNOWN) status=6\n"
       " importance=100 description=crash state=empty trace=null\n");
  out.publish_until(kSecond);
  EXPECT_THAT(
      out.marks(),
      ElementsAre(
          "crash: Android gives this reason for the end of process 7: APP CRASH(NATIVE), signal 6, crash"));
}

TEST_F(AndroidEngine, FramesKeepTheirPlaceAfterThePhoneHasSlept) {
  poll(0);
  poll(500);
  for (int ms = 1000; ms < 60'000; ms += 500)
    send(ms, events::kLatency, "", RawValue::dictionary({{"layer", ""}}));
  for (int ms = 60'000; ms <= 63'000; ms += 500) poll(ms, "a.b/Main#2", kPhoneClock - 50 * kSecond);
  EXPECT_EQ(at(30, "frame.fps"), "no-layer");
  EXPECT_EQ(at(63, "frame.fps"), "100");
}

TEST_F(AndroidEngine, AClockThatJumpsIsAGapAndHidesNoLaterFrame) {
  for (int ms = 0; ms <= 6000; ms += 500) poll(ms, "a.b/Main#1", ms == 2000 ? kMaxTime / 2 : kPhoneClock);
  EXPECT_EQ(at(4, "frame.fps"), "reset");
  EXPECT_EQ(at(6, "frame.fps"), "100");
  EXPECT_EQ(out.longest_frame_time(), kPeriod);
}

TEST_F(AndroidEngine, UnknownTextSpoilsOneMetricAndIsToldOnce) {
  for (int ms = 0; ms <= 4000; ms += 500) {
    send(ms, events::kLatency, "Permission Denial: can't dump\n",
         RawValue::dictionary({{"layer", "a.b/Main#1"}}));
    files(ms, stat(7, ms / 20));
  }
  EXPECT_EQ(at(4, "frame.fps"), "undecoded");
  EXPECT_EQ(at(4, "app.cpu.usage"), "50");
  EXPECT_THAT(out.marks(), ElementsAre(HasSubstr("unknown form: Permission Denial: can't dump")));
}

TEST_F(AndroidEngine, AChildProcessThatComesAndGoesMakesNoStepInTheSum) {
  files(0, stat(7, 0));
  files(1000, stat(7, 10));
  send(1500, events::kProcesses, "PID UID NAME\n7 10234 a.b\n8 10234 a.b:mini\n");
  files(2000, stat(7, 20) + stat(8, 5000));
  files(3000, stat(7, 30) + stat(8, 5150));
  // Its pid is used again.
  files(4000, stat(7, 40) + stat(8, 9000, 77));
  files(5000, stat(7, 50));
  out.publish_until(5 * kSecond);
  EXPECT_THAT(out.values("app.cpu.usage"), ElementsAre(10, 10, 160, 10, 10));
  EXPECT_EQ(at(3, "app.cpu.process_usage[a.b:mini]"), "150");
}

TEST_F(AndroidEngine, ACoreThatGoesOfflineOrStepsBackGivesNoValue) {
  const auto core = [](int number, int busy, int idle) {
    return fmt::format("/proc/stat:cpu{} {} 0 0 {} 0 0 0 0\n", number, busy, idle);
  };
  files(0, core(0, 0, 0) + core(1, 500, 500));
  files(500, core(0, 30, 70) + core(1, 600, 100));
  files(1500, core(0, 40, 160));
  EXPECT_EQ(at(1, "device.cpu.share"), "30");
  EXPECT_EQ(at(2, "device.cpu.share"), "10");
  EXPECT_EQ(at(2, "device.cpu.cores"), "1");
  EXPECT_EQ(at(2, "device.cpu.normalized"), "unsupported");
}

TEST_F(AndroidEngine, AThreadsSeriesHasWholeCharactersInItsName) {
  for (const int second : {0, 1}) {
    send(second * 1000, events::kThreadFiles,
         fmt::format("/proc/uptime:{} 0\n/proc/7/task/9/stat:9 (io\xE4\xB8) S 1 1 0 0 -1 0 0 0 0 0 {} 0 0 0 "
                     "0 0 3 0 5\n",
                     100 + second, 40 * second));
  }
  EXPECT_EQ(at(1, "app.cpu.thread_usage[io]"), "40");
}

TEST_F(AndroidEngine, AGaugeThatLagsBehindTheUnplugDoesNotTurnTheSignForGood) {
  send(0, events::kBattery, "USB powered: false\nvoltage: 4000\n");
  for (int second = 1; second <= 4; ++second)
    files(second * 1000,
          fmt::format("/sys/class/power_supply/battery/current_now:{}\n", second == 1 ? 90'000 : -500'000));
  EXPECT_EQ(at(4, "device.battery.power"), "2000");
}

TEST_F(AndroidEngine, BatteryValuesThatCannotBeTrustedAreMissing) {
  const auto dump = [&](int ms, bool plugged, const std::string& rest) {
    send(ms, events::kBattery,
         fmt::format("USB powered: {}\nlevel: 50\nscale: 100\nvoltage: 4000\n{}\n", plugged, rest));
  };
  dump(1000, true, "current now: 587");
  dump(2000, false, "current now: 0");
  dump(3000, false, "current now: -500");
  dump(4000, false, "current now: -500\n(UPDATES STOPPED -- use 'reset' to restart)");
  files(5000, "/sys/kernel/gpu/gpu_busy:101 %\n");
  EXPECT_EQ(at(1, "device.battery.current"), "unit-unknown");
  EXPECT_EQ(at(2, "device.battery.power"), "unsupported");
  EXPECT_EQ(at(3, "device.battery.power"), "2000");
  EXPECT_EQ(at(4, "device.battery.power"), "overridden");
  EXPECT_EQ(at(4, "device.battery.level"), "overridden");
  EXPECT_EQ(at(5, "device.gpu.utilization"), "out-of-range");
}

}  // namespace
}  // namespace frameowl::test
