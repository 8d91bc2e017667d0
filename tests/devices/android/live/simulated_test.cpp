#include <gmock/gmock.h>

#include <cmath>

#include "devices/android/live/source.h"
#include "devices/wire/fault.h"
#include "import/dumpsys/saved_dump.h"
#include "model/live/android_events.h"
#include "sim/android/dumps/dumps.h"
#include "tests/devices/android/live/session.h"
#include "tests/support/android/simulated_android.h"
#include "tests/support/damage.h"

namespace frameowl::devices::android {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::DoubleNear;
using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

constexpr double kMebibyte = 1 << 20;

void expect_true_frames(Session& session, int seconds) {
  // What was on the screen at the first poll is the past.
  const std::vector<Nanos> truth = session.rig.sim().app().frames({1, seconds * kSecond + 1});
  const std::vector<Present> frames = session.out.frames();
  ASSERT_EQ(frames.size(), truth.size());
  for (std::size_t i = 1; i < truth.size(); ++i) {
    ASSERT_EQ(frames[i].frame_time.get(), truth[i] - truth[i - 1]) << "frame " << i;
    ASSERT_NEAR(to_ms(frames[i].time), to_ms(truth[i]), 17) << "frame " << i;
  }
}

void expect_true_load(const test::Recorded& out) {
  EXPECT_NEAR(out.mean("app.cpu.usage"), 160, 1);
  EXPECT_NEAR(out.mean("app.cpu.user_time"), 1200, 10);
  EXPECT_NEAR(out.mean("app.cpu.thread_usage[RenderThread]"), 160 * 0.8 * 0.3, 1);
  EXPECT_NEAR(out.mean("app.cpu.context_switch_rate"), 3200, 50);
  EXPECT_NEAR(out.mean("device.cpu.share"), 25, 1);
  EXPECT_NEAR(out.mean("device.cpu.core_usage[7]"), 25, 1);
  EXPECT_EQ(out.mean("device.cpu.frequency[7]"), 1'400'000);
  EXPECT_NEAR(out.mean("app.memory.pss"), 180 * kMebibyte, 2048);
  EXPECT_NEAR(out.mean("app.memory.java_heap"), 36 * kMebibyte, 2048);
  EXPECT_NEAR(out.mean("device.network.receive_rate"), 32 * 1024, 10);
  EXPECT_NEAR(out.mean("device.disk.read_rate"), 64 * 1024, 10);
  EXPECT_NEAR(out.mean("device.disk.write_rate"), 16 * 1024, 10);
  EXPECT_EQ(out.mean("device.battery.temperature"), 30);
  EXPECT_EQ(out.at(5, "app.state"), "8");
}

class Version : public testing::TestWithParam<std::string> {};

TEST_P(Version, ViewAppMatchesTheTruth) {
  Session session(GetParam(), "cpu = 160");
  const test::Recorded& out = session.record(8);
  expect_true_frames(session, 8);
  expect_true_load(out);
  EXPECT_EQ(out.sum("frame.jank"), 2);
  EXPECT_EQ(out.at(2, "frame.slow_share"), "0");
  EXPECT_GT(out.sum("frame.slow_share"), 0);
  EXPECT_THAT(out.marks(), ElementsAre(AllOf(StartsWith("layer: "), HasSubstr("MainActivity#"),
                                             Not(HasSubstr("cdb4d49")))));
  EXPECT_TRUE(session.subject.simulated);
  EXPECT_EQ(session.subject.app_version, sim::android::kAppVersion);
}

TEST_P(Version, GameAt120HzComesFromTheLayerWhosePresentsAdvance) {
  Session session(GetParam(), "surface_view = 1\nrefresh_hz = 120\ncpu = 160");
  const test::Recorded& out = session.record(8);
  expect_true_frames(session, 8);
  expect_true_load(out);
  EXPECT_EQ(out.sum("frame.jank"), 2);
  EXPECT_NEAR(std::stod(out.at(3, "frame.fps")), 120, 1);
  EXPECT_THAT(out.marks(), ElementsAre(HasSubstr(GetParam() == "8" ? "layer: SurfaceView - " : "](BLAST)#")));
  // A source that cannot see the game gives no zeros, and is not even asked.
  EXPECT_EQ(out.at(5, "frame.slow_share"), "unsupported");
  EXPECT_THAT(session.subject.warnings, Contains(HasSubstr("SurfaceView, which gfxinfo cannot see")));
  EXPECT_EQ(session.runs_of("gfxinfo"), 0);
}

TEST_P(Version, StillScreenIsIdleAndAddsNoJank) {
  // The second pause is as short as a jank.
  Session session(GetParam(),
                  "jank_every = 0\nstep = [{at = 1, fps = 0}, {at = 4, fps = 60}, {at = 5, fps = 0}, {at = "
                  "5.15, fps = 60}]",
                  {"android.frame.fps", "android.frame.*jank"});
  const test::Recorded& out = session.record(8);
  EXPECT_EQ(out.at(4, "frame.fps"), "0");
  EXPECT_THAT(out.values("frame.small_jank"), AllOf(Contains(0), Each(0)));
  EXPECT_LT(out.longest_frame_time(), 17 * kMillisecond);
  EXPECT_EQ(out.frames().size(), session.rig.sim().app().frames({1, 8 * kSecond + 1}).size());
  EXPECT_EQ(session.runs_of("gfxinfo"), 0);
}

TEST_P(Version, RestartIsAMarkedGapAndTheRecordingGoesOn) {
  Session session(GetParam(),
                  "jank_every = 0\nstep = [{at = 2.2, app = 'crashed'}, {at = 5.2, app = 'foreground'}]",
                  {"android.frame.fps", "android.app.cpu.usage"});
  const test::Recorded& out = session.record(9);
  EXPECT_THAT(out.marks(),
              testing::IsSupersetOf({"exit: Process 1001 ended", "restart: Started again as process 1002"}));
  // The log also holds a crash from before the recording.
  EXPECT_THAT(out.marks(),
              Contains("crash: com.example.owl: java.lang.IllegalStateException: The owl fell").Times(1));
  EXPECT_EQ(out.at(5, "frame.fps"), "not-running");
  EXPECT_EQ(out.at(5, "app.cpu.usage"), "not-running");
  EXPECT_NEAR(std::stod(out.at(9, "frame.fps")), 60, 1);
  EXPECT_NEAR(std::stod(out.at(9, "app.cpu.usage")), 35, 3);
  EXPECT_LT(out.longest_frame_time(), 17 * kMillisecond);
}

TEST_P(Version, UnplugIsAMarkedGap) {
  Session session(GetParam(),
                  "jank_every = 0\nstep = [{at = 2.2, link = 'unplugged'}, {at = 5.2, link = 'usb'}]",
                  {"android.frame.fps", "android.device.cpu.share"});
  const test::Recorded& out = session.record(9);
  EXPECT_THAT(out.marks(),
              ElementsAre(StartsWith("layer"), StartsWith("disconnected"), StartsWith("reconnected")));
  EXPECT_EQ(out.at(5, "frame.fps"), "disconnected");
  EXPECT_EQ(out.at(5, "device.cpu.share"), "disconnected");
  EXPECT_THAT(out.values("frame.fps"), Each(DoubleNear(60, 1)));
  EXPECT_NEAR(std::stod(out.at(9, "frame.fps")), 60, 1);
  EXPECT_LT(out.longest_frame_time(), 17 * kMillisecond);
}

INSTANTIATE_TEST_SUITE_P(Android, Version, testing::Values("8", "12", "16"),
                         [](const auto& os) { return os.param; });

TEST(ASimulatedPhonesGfxinfo, IsMarkedAsSimulated) {
  Session session("14", "smooth");
  session.wait(kSecond);
  const std::string dump = session.rig.phone().run("dumpsys gfxinfo com.example.owl framestats").out;
  EXPECT_TRUE(dumpsys::read_trace(*open_memory(dump)).capture.simulated);
}

TEST(Frames, FollowTheRefreshRateThrough60And90And120) {
  Session session("15", "jank_every = 0\nstep = [{at = 3, refresh_hz = 90}, {at = 6, refresh_hz = 120}]",
                  {"android.frame.fps", "*refresh_rate"});
  const test::Recorded& out = session.record(9);
  expect_true_frames(session, 9);
  for (const auto& [second, rate] : {std::pair(3, 60), {6, 90}, {9, 120}}) {
    EXPECT_NEAR(std::stod(out.at(second, "frame.fps")), rate, 1);
    EXPECT_NEAR(std::stod(out.at(second - 1, "device.display.refresh_rate")), rate, 0.01);
  }
}

TEST(Frames, AJankInTheFirstSecondIsInTheSamples) {
  Session session("14", "jank_every = 0\nstep = [{at = 0.1, fps = 5}, {at = 0.3, fps = 60}]",
                  {"*.frame.jank"});
  session.delay = 600 * kMillisecond;
  EXPECT_EQ(session.record(3).at(2, "frame.jank"), "1");
}

TEST(Frames, NoneIsLostFromTheShortHistoryOfSomeAndroid16Builds) {
  Session session("16", "state = 'short-frame-history'\nsurface_view = 1\nrefresh_hz = 120\njank_ms = 900",
                  {"android.frame.fps"});
  session.record(5);
  expect_true_frames(session, 5);
}

TEST(Frames, AFrozenGameIsJankAndARestingSurfaceViewIsNot) {
  Session session("14",
                  "surface_view = 1\njank_every = 0\nstep = [{at = 1, fps = 0}, {at = 3, fps = 60}, {at = 4, "
                  "fps = 0, cpu = 1}, {at = 7, fps = 60, cpu = 35}]",
                  {"android.frame.big_jank"});
  const test::Recorded& out = session.record(10);
  EXPECT_EQ(out.sum("frame.big_jank"), 1);
  EXPECT_NEAR(to_ms(out.longest_frame_time()), 2017, 1);
}

TEST(Frames, LayerIsChosenAgainAfterATripToTheBackground) {
  Session session("14",
                  "jank_every = 0\nstep = [{at = 1.2, app = 'background'}, {at = 4.2, app = 'foreground'}]",
                  {"android.frame.fps", "android.app.state"});
  const test::Recorded& out = session.record(7);
  EXPECT_THAT(out.marks(), ElementsAre(StartsWith("layer"), StartsWith("background"), StartsWith("layer"),
                                       StartsWith("foreground")));
  EXPECT_EQ(out.at(4, "frame.fps"), "not-foreground");
  EXPECT_EQ(out.at(4, "app.state"), "4");
  EXPECT_NEAR(std::stod(out.at(7, "frame.fps")), 60, 1);
}

TEST(Frames, TheUserCanOverrideTheLayer) {
  Session session("16", "game", {"android.frame.fps"});
  session.options.layer = "VRI-";
  const test::Recorded& out = session.record(3);
  EXPECT_THAT(out.marks(), ElementsAre(StartsWith("layer: VRI-")));
  EXPECT_EQ(out.at(3, "frame.fps"), "0");
}

TEST(Cpu, EachScaleHasItsOwnNameAndChildProcessesCount) {
  Session session("13", "cpu = 400");
  const test::Recorded& out = session.record(4);
  EXPECT_NEAR(out.mean("app.cpu.usage"), 400, 2);
  EXPECT_EQ(out.mean("device.cpu.cores"), sim::android::kCores);
  EXPECT_NEAR(out.mean("app.cpu.share"), 50, 0.5);
  EXPECT_NEAR(out.mean("app.cpu.normalized"), 25, 0.5);
  EXPECT_NEAR(out.mean("app.cpu.process_usage[com.example.owl]"), 320, 2);
  EXPECT_NEAR(out.mean("app.cpu.process_usage[com.example.owl:sync]"), 80, 2);
  EXPECT_NEAR(out.mean("device.cpu.share"), 55, 1);
}

TEST(Cpu, AThreadWhoseNameIsCutInsideACharacterCounts) {
  Session session("12", "smooth", {"android.app.cpu.thread_usage"});
  const test::Recorded& out = session.record(1);
  const auto threads = std::ranges::find(out.events, android_events::kThreadFiles, &RawEvent::source);
  ASSERT_NE(threads, out.events.end());
  EXPECT_THAT(threads->value["text"].text(), HasSubstr("(OwlDownloader"));
}

TEST(Memory, PssAndRssAreKeptApartAndPssIsReadSeldom) {
  Session session("11", "smooth", {"android.app.memory.*"});
  const test::Recorded& out = session.record(12);
  EXPECT_THAT(out.values("app.memory.pss"), ElementsAre(180 * kMebibyte, 180 * kMebibyte));
  EXPECT_EQ(out.at(9, "app.memory.pss"), "no-new-sample");
  EXPECT_EQ(out.at(9, "app.memory.process_pss[com.example.owl:sync]"), "no-new-sample");
  EXPECT_EQ(out.mean("app.memory.resident"), 180 * 0.9 * 1.5 * kMebibyte);
  // Twice for each process, and before and after the run.
  EXPECT_EQ(session.runs_of("meminfo"), 8);
  EXPECT_EQ(session.runs_of("--local"), 8);
  // Nothing is asked that the metrics do not need.
  EXPECT_EQ(session.runs_of("SurfaceFlinger") + session.runs_of("battery"), 0);
}

// In real time, with all threads. The first jank asks for a slow dump too.
TEST(Frames, NoSlowDumpDelaysAPoll) {
  test::SimulatedAndroid rig("16", "state = 'slow-dumps'\njank_every = 0.4");
  const LiveOptions options{.app_id = std::string(sim::kAppId),
                            .metrics = {"android.frame.fps", "android.app.memory.java_heap"}};
  const auto source = make_live_source(rig.phone(), options);
  source->prepare();
  std::vector<Interval> dumps;
  int polls_during_dump = 0;
  source->run({[&](const RawEvent& event) {
                 const Nanos asked = *event.value["asked"].integer();
                 if (event.source == android_events::kFrameHistogram) dumps.push_back({asked, event.arrival});
                 if (event.source == android_events::kLatency && dumps.size() > 1)
                   polls_during_dump += dumps[1].contains(asked) ? 1 : 0;
                 if (dumps.size() > 2) options.stop->cancel();
               },
               {}});
  EXPECT_GE(polls_during_dump, 1);
}

TEST(Battery, PowerIsInMilliwattsWhateverThePhonesUnitAndSign) {
  for (const char* os : {"8", "16"}) {
    Session session(os, "link = 'wifi'\njank_every = 0");
    const test::Recorded& out = session.record(7);
    const double milliwatts = 1000 * session.rig.sim().app().usage({0, kSecond}).joules;
    EXPECT_NEAR(out.mean("device.battery.power"), milliwatts, 4) << os;
    EXPECT_NEAR(out.mean("device.battery.current"), -milliwatts / sim::android::kBatteryVolts, 1) << os;
    EXPECT_NEAR(out.mean("frame.energy"), milliwatts / 60, 0.5) << os;
    EXPECT_NEAR(out.mean("device.gpu.utilization"), 40, 0.5) << os;
    EXPECT_EQ(out.mean("device.gpu.frequency"), 585'000) << os;
    EXPECT_NEAR(out.mean("app.network.receive_rate"), 32 * 1024, 10) << os;
  }
}

TEST(Battery, PowerIsMissingOnACableAndThePhoneIsLeftAsItWas) {
  Session session("16", "aging", {"default"});
  session.options.screenshot_period = 2 * kSecond;
  const test::Recorded& out = session.record(3);
  EXPECT_EQ(out.at(3, "device.battery.power"), "on-cable");
  EXPECT_THAT(session.subject.warnings, ElementsAre(HasSubstr("plugged in. Unplug the charger")));
  EXPECT_EQ(out.mean("device.thermal.cpu"), 45);
  EXPECT_NEAR(out.mean("app.gpu.memory"), 45 * kMebibyte, kMebibyte);
  EXPECT_THAT(session.screenshots, ElementsAre(StartsWith("\x89PNG"), StartsWith("\x89PNG")));
  for (const char* word : {"set", "unplug", "reset", "setprop", "settings", "--latency-clear", "-c"})
    EXPECT_EQ(session.runs_of(word), 0) << word;
  EXPECT_THAT(session.rig.sim().files().written(), testing::IsEmpty());
  for (const RawEvent& event : out.events) {
    EXPECT_THAT(event.value["text"].text(),
                Not(testing::AnyOf(HasSubstr("Owl Nest"), HasSubstr("launcher"))));
  }
  for (const Deadline deadline(20 * kSecond, nullptr); !session.rig.sim().jobs().empty();
       deadline.check("the shell's end")) {
    Deadline(kStep, nullptr).sleep();
  }
}

TEST(Source, WhatThePhoneDeniesIsUnsupportedAndWarnedOf) {
  Session session("10", "wifi", {"default"});
  const test::Recorded& out = session.record(7);
  for (const char* id : {"device.gpu.utilization", "device.battery.power", "app.network.send_rate",
                         "app.gpu.memory", "device.disk.read_rate"}) {
    EXPECT_EQ(out.at(7, id), "unsupported") << id;
  }
  EXPECT_THAT(session.subject.warnings, ElementsAre(HasSubstr("battery's current"), HasSubstr("GPU load"),
                                                    HasSubstr("Disk"), HasSubstr("own traffic")));
}

TEST(Source, MarksAnAnrAndAMemoryKillEvenInTheLastMoment) {
  Session session(
      "13", "step = [{at = 1, state = 'not-responding'}, {at = 6.9, state = 'low-memory', app = 'crashed'}]",
      {"android.app.state"});
  EXPECT_THAT(session.record(7).marks(),
              ElementsAre("anr: com.example.owl: Input dispatching timed out", StartsWith("memory-kill: "),
                          AllOf(StartsWith("exit-reason: "), HasSubstr("1001: LOW_MEMORY"))));
}

TEST(Source, AnAppOnAPhoneThatSleepsIsNotInFront) {
  for (const char* os : {"11", "14"}) {
    Session session(os, "screen-off", {"android.app.state"});
    EXPECT_EQ(session.record(1).at(1, "app.state"), "4") << os;
    EXPECT_THAT(session.subject.warnings, ElementsAre(HasSubstr("Wake the phone"))) << os;
  }
}

TEST(Source, FindsTheAppOfAnotherUserThanTheFirst) {
  Session session("14", "second-user", {"android.app.cpu.usage", "android.app.network.*"});
  const test::Recorded& out = session.record(7);
  EXPECT_NEAR(out.mean("app.cpu.usage"), 35, 1);
  EXPECT_NEAR(out.mean("app.network.receive_rate"), 32 * 1024, 10);
}

TEST(Source, SuggestsTheAppsWholeNameEvenOnASamsungWithASecureFolder) {
  Session session("13", "default");
  session.options.app_id = "owl";
  EXPECT_THAT([&] { session.record(1); },
              testing::Throws<Error>(testing::Property(&Error::next_step, "Did you mean com.example.owl?")));
}

TEST(Source, LaunchesTheAppAfresh) {
  Session session("9", "not-running");
  session.options.launch = true;
  EXPECT_NEAR(std::stod(session.record(3).at(3, "frame.fps")), 60, 1);
}

TEST(Source, AnAppNameWithShellCharactersReachesThePhoneAsText) {
  Session session("16", "default");
  session.options.app_id = "a'b; echo $(id) > /sdcard/x";
  EXPECT_THAT([&] { session.record(1); }, testing::ThrowsMessage<Error>(HasSubstr("is not installed")));
  EXPECT_THAT(session.rig.sim().history(),
              Contains(ElementsAre("dumpsys", "package", session.options.app_id)));
  EXPECT_THAT(session.rig.sim().files().written(), testing::IsEmpty());
}

TEST(DamagedAnswers, GiveFiniteValuesOrReasons) {
  Session session("14", "janky");
  const std::vector<RawEvent>& events = session.record(4).events;
  std::mt19937 random(1);
  for (int round = 0; round < 40; ++round) {
    test::Recorded out{std::string(sim::kAppId)};
    for (RawEvent event : events) {
      RawValue::List values = event.value.items();
      for (RawValue& value : values) {
        if (!value.text().empty() && random() % 2 == 0) value = test::damaged(value.text(), random);
      }
      event.value = RawValue::from_columns(event.value.keys(), values);
      out.feed(event);
    }
    out.close();
    for (const Tick& tick : out.ticks) {
      for (const Sample& sample : tick.samples)
        ASSERT_TRUE(sample.value ? std::isfinite(*sample.value) : !sample.value.reason().empty());
    }
  }
}

}  // namespace
}  // namespace frameowl::devices::android
