#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>

#include "catalog/metrics.h"
#include "tests/live/ios/recorded.h"
#include "tests/support/patience.h"

namespace frameowl::metrics {
namespace {

using ::testing::Contains;
using ::testing::Each;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::ThrowsMessage;

constexpr const char* kFps = "ios.frame.fps";
constexpr const char* kCpu = "ios.app.cpu.usage";
constexpr const char* kReads = "ios.app.disk.read_rate";
constexpr const char* kGpu = "ios.foreground.gpu.device_utilization";

constexpr const char* kSteady = R"(
link = "wifi"
refresh_hz = 120
jank_every = 1
jank_ms = 100
cpu = 150
gpu_renderer = 40
gpu_tiler = 15
memory_mb = 256
disk_kb_per_s = 640
network_kb_per_s = 320
thermal = 1
)";

// What follows from kSteady. Each second has 108 frames of one refresh, and one of 100 ms.
std::map<std::string, double> steady_truth() {
  const double refresh = 1000.0 / 120;
  const double mib = 1 << 20;
  const double page = sim::kPageSize;
  const double milliwatts = 1000 * (0.45 + 1.2 * 1.5 + 0.9 * (1.4 * 0.4 + 0.6 * 0.15));
  return {
      {"frame.fps", 109},
      {"frame.time", 1000.0 / 109},
      {"frame.time_p50", refresh},
      {"frame.time_p90", refresh},
      {"frame.time_p95", refresh},
      {"frame.time_p99", refresh},
      {"frame.time_max", 100},
      {"frame.time_stddev", (100 - refresh) * std::sqrt(108.0) / 109},
      {"frame.fps_low_1pct", 2000 / (100 + refresh)},
      {"frame.pacing_jitter", 2 * (100 - refresh) / 109},
      {"frame.small_jank", 1},
      {"frame.jank", 1},
      {"frame.big_jank", 0},
      {"frame.stutter", 10},
      {"frame.fps_median", 109},
      {"frame.fps_stability", 100},
      {"frame.fps_variability", 0},
      {"frame.fps_variance", 0},
      {"frame.fps_drop", 0},
      {"frame.energy", milliwatts / 109},
      {"foreground.core_animation.fps", 60},
      {"foreground.frame.signpost_rate", 109},
      {"foreground.frame.signpost_time_max", 100},
      // The newest source is of the half second with the stall.
      {"foreground.gpu.device_utilization", 32},
      {"foreground.gpu.renderer_utilization", 32},
      {"foreground.gpu.tiler_utilization", 12},
      {"device.gpu.memory_in_use", 84 * mib},
      {"device.gpu.counter.source_native[Vertex Occupancy]", 13.5},
      {"device.gpu.counter.source_native[Fragment Occupancy]", 36},
      {"device.gpu.counter.source_native[GPU Read Bandwidth]", 2.88},
      {"app.cpu.usage", 150},
      {"app.cpu.share", 25},
      {"app.cpu.user_time", 1200},
      {"app.cpu.system_time", 300},
      {"app.cpu.context_switch_rate", 6000},
      {"app.cpu.wakeup_rate", 600},
      {"app.syscall.unix_rate", 4500},
      {"app.syscall.mach_rate", 7500},
      {"app.mach.send_rate", 3000},
      {"app.mach.receive_rate", 1500},
      {"app.mach.ports", 220},
      {"app.threads", 14},
      {"app.state", 8},
      {"app.memory.footprint", 256 * mib},
      {"app.memory.resident", 320 * mib},
      {"app.memory.virtual", (384 * 1024 + 256) * mib},
      {"app.memory.anonymous", 192 * mib},
      {"app.memory.compressed", 32 * mib},
      {"app.memory.purgeable", 8 * mib},
      {"app.memory.private", 224 * mib},
      {"app.memory.shared", 96 * mib},
      {"app.memory.fault_rate", 900},
      {"app.memory.page_in_rate", 30},
      {"app.disk.read_rate", 480 * 1024},
      {"app.disk.write_rate", 160 * 1024},
      {"app.network.receive_rate", 240 * 1024},
      {"app.network.send_rate", 80 * 1024},
      {"app.network.receive_packet_rate", 240},
      {"app.network.send_packet_rate", 80},
      {"app.network.round_trip", 30},
      {"app.energy.total", 506},
      {"app.energy.cpu", 150},
      {"app.energy.gpu", 36},
      {"app.energy.network", 320},
      {"app.energy.location", 0},
      {"app.energy.overhead", 160},
      {"device.thermal.cost", 1},
      {"device.cpu.share", 27},
      {"device.cpu.core_usage[0]", 100},
      {"device.cpu.core_usage[1]", 62},
      {"device.cpu.core_usage[2]", 0},
      {"device.cpu.core_usage[3]", 0},
      {"device.cpu.core_usage[4]", 0},
      {"device.cpu.core_usage[5]", 0},
      {"device.threads", 1200},
      {"device.memory.used", 90000 * page + 256 * mib},
      {"device.memory.apps", 48000 * page + 256 * mib},
      {"device.memory.cached", 42000 * page},
      {"device.memory.free", 3840 * mib - 130000 * page},
      {"device.memory.wired", 30000 * page},
      {"device.memory.compressed", 10000 * page},
      {"device.memory.swap", 0},
      {"device.disk.read_rate", 480 * 1024},
      {"device.disk.write_rate", 160 * 1024},
      {"device.disk.read_op_rate", 120},
      {"device.disk.write_op_rate", 40},
      {"device.network.receive_rate", 240 * 1024},
      {"device.network.send_rate", 80 * 1024},
      {"device.network.receive_packet_rate", 240},
      {"device.network.send_packet_rate", 80},
      {"device.battery.level", 80},
      {"device.battery.charging", 0},
      {"device.battery.current", -milliwatts / 3.9},
      {"device.battery.voltage", 3900},
      {"device.battery.temperature", 34},
      {"device.battery.power", milliwatts},
  };
}

class EachSystem : public ::testing::TestWithParam<const char*> {};
INSTANTIATE_TEST_SUITE_P(Ios, EachSystem, ::testing::Values("16", "26"));

TEST_P(EachSystem, EveryLiveMetricMatchesTheTruth) {
  Recorded run({GetParam(), kSteady, {"*"}, 5});
  EXPECT_THAT(run.subject.warnings, IsEmpty());
  const std::map<std::string, double> truth = steady_truth();
  for (const Tick& tick : {run.ticks.at(2), run.ticks.at(3), run.ticks.at(4)}) {
    EXPECT_EQ(tick.samples.size(), truth.size());
    for (const Sample& sample : tick.samples) {
      const std::string name = sample.series.text().substr(4);
      ASSERT_TRUE(sample.value) << name << " is " << sample.value.reason();
      EXPECT_NEAR(*sample.value, truth.at(name), std::abs(truth.at(name)) * 2e-4) << name;
    }
  }
  const std::vector<Nanos> drawn = run.truth().frames({0, 5250 * kMillisecond});
  const std::vector<Present> frames = frames_of(run.ticks);
  ASSERT_EQ(frames.size(), drawn.size());
  for (std::size_t i = 0; i < frames.size(); ++i) ASSERT_NEAR(frames[i].time, drawn[i], 50);

  const Tick& closing = run.ticks.back();
  EXPECT_EQ(closing.samples.size(), 3) << "the GPU's tail";
  EXPECT_EQ(run.open_channels(), 0);
}

TEST_P(EachSystem, FromCableToWifiIsAGapAfterWhichPowerIsMeasured) {
  const Recorded run({GetParam(),
                      "jank_every = 0\nstep = [{at = 3.6, link = 'unplugged'}, {at = 5.1, link = 'wifi'}]",
                      {kFps, kReads, kGpu, "*.power"},
                      9});
  EXPECT_THAT(run.subject.warnings, ElementsAre(HasSubstr("on a cable")));
  const std::string lost = "disconnected";
  EXPECT_THAT(run[kFps], ElementsAre("warmup", "60", "60", "60", lost, lost, lost, "60", "60"));
  EXPECT_THAT(run[kReads],
              ElementsAre("warmup", "49152", "49152", lost, lost, "warmup", "warmup", "49152", "49152"));
  EXPECT_THAT(run[kGpu], ElementsAre("40", "40", "40", lost, lost, "40", "40", "40", "40"));
  EXPECT_THAT(run["ios.device.battery.power"],
              ElementsAre("on-cable", "on-cable", "on-cable", lost, lost, "1521", "1521", "1521", "1521"));
  EXPECT_THAT(mark_kinds(run.ticks), ElementsAre("disconnected", "reconnected"));
  for (const Present& frame : frames_of(run.ticks))
    ASSERT_LT(frame.frame_time.value_or(0), 17 * kMillisecond);
}

TEST(Simulated, AnAppThatRestartsWhileUnpluggedIsFollowed) {
  const Recorded run({"16",
                      "step = [{at = 2.1, link = 'unplugged', app = 'stopped'}, {at = 3.1, link = 'usb', app "
                      "= 'foreground'}]",
                      {kCpu},
                      6});
  EXPECT_THAT(run[kCpu], ElementsAre("warmup", "35", "disconnected", "warmup", "warmup", "35"));
  EXPECT_THAT(mark_kinds(run.ticks),
              ::testing::UnorderedElementsAre("disconnected", "reconnected", "exit", "restart"));
}

TEST(Simulated, InTheBackgroundOnlyWhatIsTheAppsOwnGoesOn) {
  const Recorded run(
      {"16",
       "jank_every = 0\nstep = [{at = 2.1, app = 'background'}, {at = 4.1, app = 'foreground'}]",
       {kFps, kCpu, kGpu, "*.state"},
       7});
  const std::string away = "not-foreground";
  EXPECT_THAT(run[kFps], ElementsAre("warmup", "60", "60", away, away, away, "60"));
  EXPECT_THAT(run[kGpu], ElementsAre("40", "40", away, away, "40", "40", "40"));
  EXPECT_EQ(run[kCpu][3], "3.5");
  EXPECT_THAT(run["ios.app.state"], ElementsAre("8", "8", "4", "4", "8", "8", "8"));
  EXPECT_THAT(mark_kinds(run.ticks), ElementsAre("background", "foreground"));
  for (const Present& frame : frames_of(run.ticks))
    ASSERT_LT(frame.frame_time.value_or(0), 17 * kMillisecond);
}

TEST(Simulated, ACrashIsMarkedAndNoRateSpansTheRestart) {
  const std::string download = "ios.app.network.receive_rate";
  const Recorded run({"16",
                      "jank_every = 0\nstep = [{at = 2.1, app = 'crashed'}, {at = 3.1, app = 'foreground'}]",
                      {kFps, kReads, download},
                      6});
  const std::string gone = "not-running";
  EXPECT_THAT(run[kFps], ElementsAre("warmup", "60", "60", gone, gone, "60"));
  EXPECT_THAT(run[kReads], ElementsAre("warmup", "49152", gone, "warmup", "49152", "49152"));
  EXPECT_THAT(run[download], ElementsAre("warmup", "24576", gone, "warmup", "24576", "24576"));
  EXPECT_THAT(mark_kinds(run.ticks), ElementsAre("crash", "restart"));
}

TEST(Simulated, ANewerSystemIsFollowedWithoutListingEveryProcess) {
  Recorded run({"26",
                "jank_every = 0\nstep = [{at = 1.1, app = 'suspended'}, {at = 2.1, app = 'background'}, "
                "{at = 3.1, app = 'foreground'}]",
                {"*.state"},
                5});
  EXPECT_THAT(run["ios.app.state"], ElementsAre("8", "2", "4", "8", "8"));
  EXPECT_EQ(run.calls("runningProcesses"), 1);

  const Recorded crashed(
      {"26", "step = [{at = 1.1, app = 'crashed'}, {at = 2.1, app = 'foreground'}]", {"*.state"}, 4});
  EXPECT_THAT(mark_kinds(crashed.ticks), ElementsAre("crash", "restart"));
  EXPECT_EQ(crashed["ios.app.state"].back(), "8");
}

TEST(Simulated, AnIdleAppThatThePhoneLeavesOutKeepsItsValues) {
  const Recorded run({"26", "app = 'suspended'", {"ios.app.threads", kReads}, 6});
  EXPECT_THAT(run["ios.app.threads"], Each("14"));
  EXPECT_EQ(run[kReads].back(), "0");
  const auto last = std::find_if(run.events.rbegin(), run.events.rend(),
                                 [](const RawEvent& event) { return event.source == "ios.sysmon"; });
  EXPECT_THAT(last->value.at(1)["Processes"].items(), IsEmpty());
}

TEST_P(EachSystem, AKillInFrontFailsTheRunAndItsReportSaysThatItWasForMemory) {
  const std::string steps =
      "step = [{at = 1.1, app = 'stopped'}, {at = 1.6, app = 'foreground'}, {at = 3.1, app = "
      "'out-of-memory'}]";
  const Recorded run({GetParam(), steps, {kCpu}, 7});
  EXPECT_THAT(mark_kinds(run.ticks), ElementsAre("exit", "restart", "memory-kill"));
  EXPECT_THAT(run.result.marks.back().text, HasSubstr("at 180 MiB (per-process-limit)"));
  EXPECT_THAT(mark_kinds(Recorded({GetParam(), "state = 'no-reports'\n" + steps, {kCpu}, 4}).ticks),
              ElementsAre("exit", "restart", "crash"));
}

TEST(Simulated, AKillInTheBackgroundIsTheSystemsRight) {
  const Recorded run(
      {"16", "step = [{at = 1.1, app = 'suspended'}, {at = 2.1, app = 'out-of-memory'}]", {kCpu}, 6});
  EXPECT_THAT(mark_kinds(run.ticks), ElementsAre("background", "exit"));
}

TEST(Simulated, WaitsForAnAppThatIsNotRunningOrLaunchesIt) {
  const Recorded waited({"13", "app = 'stopped'\nstep = [{at = 1.1, app = 'foreground'}]", {kCpu}, 3});
  EXPECT_THAT(waited.subject.warnings, ElementsAre(HasSubstr("iOS 13"), HasSubstr("not running")));
  EXPECT_THAT(waited[kCpu], ElementsAre("not-running", "warmup", "35"));

  const Recorded launched({"16", "", {kCpu}, 2, {.app_id = std::string(sim::kAppId), .launch = true}});
  EXPECT_THAT(launched[kCpu], ElementsAre("warmup", "35"));
  EXPECT_THAT(mark_kinds(launched.ticks), IsEmpty());

  EXPECT_THAT([] { Recorded({"16", "", {kCpu}, 1, {"com.example.absent"}}); },
              ThrowsMessage<Error>(HasSubstr("not installed")));
  EXPECT_THAT(
      [] { Recorded({"16", "", {kCpu}, 1, {"owl"}}); },
      ::testing::Throws<Error>(::testing::Property(&Error::next_step, HasSubstr("mean com.example.owl?"))));
}

TEST(Simulated, AStillScreenIs0FpsAndAHighRateIsNotCapped) {
  const Recorded run(
      {"16",
       "fps = 0\njank_every = 0\nstep = [{at = 2, fps = 1000, refresh_hz = 120}, {at = 3, fps = 0}]",
       {kFps, "*.jank"},
       6});
  EXPECT_THAT(run[kFps], ElementsAre("warmup", "0", "0", "120", "0", "0"));
  EXPECT_THAT(run["ios.frame.jank"], ElementsAre("warmup", "0", "0", "0", "0", "0"));
}

TEST(Simulated, AServiceThatIsMissingOrSilentLeavesTheOthers) {
  const Recorded lacking({"16", "state = 'no-energy-gauge'", {kCpu, "*.energy.total"}, 2});
  EXPECT_THAT(lacking.subject.warnings, ElementsAre(HasSubstr("Energy scores")));
  EXPECT_THAT(lacking["ios.app.energy.total"], Each("unsupported"));
  EXPECT_EQ(lacking[kCpu][1], "35");

  EXPECT_TRUE(test::with_enough_wait_limit([](Nanos timeout) {
    const Recorded silent(
        {.scenario = "state = 'silent-sysmon'", .globs = {kCpu, kGpu}, .seconds = 2, .timeout = timeout});
    if (!::testing::Value(silent[kGpu], Each("40"))) return false;
    EXPECT_THAT(silent.subject.warnings, ElementsAre(HasSubstr("did not answer")));
    EXPECT_THAT(silent[kCpu], Each("refused"));
    return true;
  }));
}

TEST(Simulated, FramesComeOnceAnotherToolLetsGoOfTheKernelTrace) {
  Recorded run(
      {"16", "jank_every = 0\nstate = 'trace-busy'\nstep = [{at = 5, state = 'ready'}]", {kFps}, 12});
  EXPECT_THAT(run.subject.warnings, ElementsAre(HasSubstr("another tool")));
  EXPECT_EQ(run[kFps][10], "trace-busy");
  EXPECT_EQ(run[kFps][11], "60");
}

TEST(Simulated, AsksThePhoneOnlyForWhatTheMetricsNeed) {
  const auto from = [](const Recorded& run, std::string_view source) {
    std::vector<RawEvent> events = run.events;
    std::erase_if(events,
                  [&](const RawEvent& event) { return event.source != source || !event.selector.empty(); });
    return events;
  };
  Recorded gauges({"16", "", {kGpu}, 4});
  EXPECT_EQ(from(gauges, "ios.graphics").size(), 9) << "two a second";
  for (const char* selector :
       {"setConfig:", "startSamplingForPIDs:", "startMonitoring", "requestDeviceGPUInfo"}) {
    EXPECT_EQ(gauges.calls(selector), 0) << selector;
  }
  const Recorded others({"16", "", {"*.core_animation.fps", kCpu}, 4});
  EXPECT_EQ(from(others, "ios.graphics").size(), 5) << "one a second";
  const RawValue processes = from(others, "ios.sysmon").back().value.at(1)["Processes"];
  EXPECT_EQ(processes.items().size(), 1) << "other apps are left out";
  EXPECT_EQ(processes.at(0).items().size(), 2) << "the pid and the CPU";
}

TEST(Simulated, AScriptOfOddMessagesGivesEachGoodValueOnce) {
  const Recorded run({.globs = {"ios.foreground.gpu.*"},
                      .seconds = 7,
                      .graphics = sim::parse_graphics_script(R"(
{"at": 0.5, "message": {"Device Utilization %": 25}}
{"at": 2.5, "message": {"Device Utilization %": true}}
{"at": 3.5, "message": {"Device Utilization %": NaN, "XRVideoCardRunTimeStamp": 9}}
{"at": 4.5, "message": {"Device Utilization %": 30, "XRVideoCardRunTimeStamp": 9}}
{"at": 5.5, "message": null}
{"at": 6.5, "message": {"Device Utilization %": 0, "XRVideoCardRunTimeStamp": 10}})",
                                                             "the test")});
  EXPECT_THAT(run[kGpu], ElementsAre("25", "no-new-sample", "not-a-number", "not-a-number", "out-of-order",
                                     "undecoded", "0"));
}

TEST(Simulated, ScreenshotsGoToTheSinkAndNotIntoTheEvents) {
  const Recorded run(
      {"16", "", {kGpu}, 4, {.app_id = std::string(sim::kAppId), .screenshot_period = 2 * kSecond}});
  EXPECT_THAT(run.screenshots,
              ElementsAre(std::pair(500 * kMillisecond, "PNG"), std::pair(2500 * kMillisecond, "PNG")));
  EXPECT_EQ(std::ranges::count(run.events, "ios.screenshot", &RawEvent::source), 0);
  EXPECT_THAT(run[kGpu], Contains("40"));
}

}  // namespace
}  // namespace frameowl::metrics
