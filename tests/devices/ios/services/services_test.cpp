#include <gmock/gmock.h>

#include "devices/ios/services/app_files.h"
#include "devices/ios/services/apps.h"
#include "devices/ios/services/battery.h"
#include "devices/ios/services/streams.h"
#include "devices/ios/services/taps.h"
#include "devices/ios/trace/trace_taps.h"
#include "model/raw_json.h"
#include "tests/devices/ios/services/simulated_link.h"

namespace frameowl::devices::ios {
namespace {

constexpr const char* kOwl = "com.example.owl";
constexpr int kPid = 1001;

// Each way in: plain after TLS, TLS, another program's tunnel, and Frameowl's own.
class Services : public testing::TestWithParam<const char*> {};
INSTANTIATE_TEST_SUITE_P(Ios, Services, testing::Values("13", "16", "17.2", "17.4", "26"));

TEST_P(Services, FindLaunchAndSignalTheApp) {
  SimulatedLink link(GetParam());
  DeviceInfo info(link.instruments());
  link.time = 2 * kSecond;
  const ClockReading clock = info.clock();
  EXPECT_EQ(std::tuple(clock.ticks, clock.timebase.numerator, clock.timebase.denominator),
            std::tuple(sim::Iphone::ticks(2 * kSecond), 125, 3));
  const App app = installed_apps(link.instruments()).back();
  ASSERT_EQ(app.bundle_id, kOwl);
  const auto running = [&] {
    const std::vector<Process> processes = info.processes();
    const Process* process = find_process(app, processes);
    return process != nullptr ? std::pair<int, bool>(process->pid, process->foreground) : std::pair(0, false);
  };
  EXPECT_EQ(running(), std::pair(kPid, true));

  ProcessControl control(link.instruments());
  EXPECT_EQ(control.launch(kOwl, {.kill_existing = false}), kPid);
  EXPECT_EQ(control.launch(kOwl), kPid + 1);
  EXPECT_EQ(running(), std::pair(kPid + 1, true));
  control.observe(kPid + 1);
  control.terminate(kPid + 1);
  EXPECT_EQ(running(), std::pair(0, false));
  link.time += kSecond;
  EXPECT_EQ(
      to_json(link.next(kProcessControl, "processWithPID:terminatedWithExitCode:orCrashingSignal:").value),
      "[1002,null,15]");
  EXPECT_EQ(fault_of([&] { control.launch("com.example.absent"); }), "refused");
  EXPECT_EQ(running(), std::pair(0, false)) << "a refusal leaves the connection usable";
}

TEST_P(Services, SysmonAndGraphicsReportTheScenario) {
  SimulatedLink link(GetParam(), "cpu = 150\nmemory_mb = 200\nrefresh_hz = 120\ngpu_renderer = 70");
  start_sysmon(link.instruments(), {.process_attributes = {"cpuUsage", "physFootprint", "noSuchAttribute"}});
  EXPECT_EQ(to_json(link.next(kSysmon, "setConfig:").value["procAttrs"]),
            R"(["pid","cpuUsage","physFootprint"])");
  link.time = 2 * kSecond;
  EXPECT_EQ(to_json(link.next(kSysmon).value.at(1)["Processes"].find(kPid)), "[1001,null,209715200]");
  EXPECT_EQ(to_json(link.next(kSysmon).value.at(1)["Processes"].find(kPid)), "[1001,150.0,209715200]");

  start_graphics(link.instruments(), 500 * kMillisecond);
  EXPECT_EQ(link.next(kGraphics).sequence, 1U);
  link.time += 500 * kMillisecond;
  const RawEvent sample = link.next(kGraphics);
  EXPECT_EQ(std::tuple(sample.sequence, sample.arrival), std::tuple(2U, link.time.load()));
  EXPECT_EQ(sample.value["Renderer Utilization %"].integer(), 70);
  EXPECT_EQ(sample.value["CoreAnimationFramesPerSecond"].integer(), 60) << "the gauge stops at 60";
}

TEST_P(Services, DisplayEventsAreTheAppsFrames) {
  SimulatedLink link(GetParam(), "step = [{at = 2, refresh_hz = 120}]");
  start_kernel_trace(link.instruments());
  link.time = 4 * kSecond;
  std::vector<std::int64_t> expected;
  for (const Nanos frame : link.truth().frames({0, link.time})) expected.push_back(sim::Iphone::ticks(frame));
  std::vector<std::int64_t> shown;
  while (shown.size() < expected.size()) {
    const RawEvent event = link.next(kKernelTrace);
    ASSERT_TRUE(event.decoded);
    for (const RawValue& record : event.value.items()) {
      const kdebug::Record swap = kdebug::record_of(record);
      if (swap.id != kdebug::kSwapOnGlass || swap.cpu != 5) continue;
      EXPECT_EQ(swap.thread, 777U);
      const auto on_glass = static_cast<std::int64_t>(swap.arguments[2] << 32 | swap.arguments[3]);
      shown.push_back(on_glass != 0 ? on_glass - sim::kSleptTicks : static_cast<std::int64_t>(swap.ticks));
    }
  }
  EXPECT_EQ(shown, expected);
}

TEST_P(Services, GpuCountersEndWithTheirTail) {
  SimulatedLink link(GetParam());
  Channel counters = start_gpu_counters(link.instruments());
  EXPECT_EQ(link.next(kGpuCounters, "requestDeviceGPUInfo").value.at(0)["device-name"].text(), "A13");
  const std::size_t columns = 1 + link.next(kGpuCounters).value.at(4).find(1).items().size();
  link.time = 1250 * kMillisecond;
  counters.close();
  EXPECT_EQ(link.next(kGpuCounters).value.at(4).bytes().size(), 100 * columns * 8);
  EXPECT_EQ(link.next(kGpuCounters, "flushRemainingData").value.at(0).at(3).integer(), 25);
  EXPECT_EQ(fault_of([&] { start_gpu_counters(link.instruments(), 99); }), "service-missing");
}

TEST_P(Services, GaugesConnectionsAndAppState) {
  SimulatedLink link(GetParam(),
                     "thermal = 2\nnetwork_kb_per_s = 100\nstep = [{at = 1, app = 'background'}]");
  Gauge energy(link.instruments(), kEnergyGauge, kPid);
  Gauge network(link.instruments(), kNetworkGauge, kPid);
  start_connections(link.instruments());
  link.time = kSecond;
  while (true) {
    const RawValue push = link.next(kConnections).value;
    if (push.at(0).integer() != 2) continue;
    EXPECT_EQ(push.at(1).at(1).integer(), 76800);
    break;
  }
  energy.poll();
  EXPECT_EQ(link.next(kEnergyGauge, "sampleAttributes:forPIDs:")
                .value.find(kPid)["energy.thermalstate.cost"]
                .integer(),
            2);
  network.poll();
  EXPECT_EQ(link.next(kNetworkGauge, "sampleAttributes:forPIDs:").value.find(kPid)["net.rx.bytes"].integer(),
            76800);
  start_app_states(link.instruments());
  link.time += kSecond;
  EXPECT_THAT(link.next(kAppState, "applicationStateNotification:").value.at(0)["state_description"].text(),
              testing::AnyOf("Background Running", "Running"));
}

TEST_P(Services, ScreenshotAndBattery) {
  SimulatedLink link(GetParam(), "link = 'wifi'");
  const std::string image = take_screenshot(link.instruments());
  EXPECT_THAT(image,
              testing::AllOf(testing::StartsWith("\x89PNG"), testing::EndsWith("IEND\xAE\x42\x60\x82")));
  EXPECT_GT(image.size(), 4U * 65536);
  link.time = kSecond;
  const RawValue gauges = Battery(link.phone()).read().value;
  const double watts = -*gauges["InstantAmperage"].number() * *gauges["Voltage"].number() / 1e6;
  EXPECT_NEAR(watts, link.truth().usage({0, kSecond}).joules, 0.005);
}

TEST_P(Services, Files) {
  SimulatedLink link(GetParam());
  AppFiles files(link.phone(), kOwl);
  const std::uint64_t free_before = files.free_bytes();
  const std::string content = std::string(2'500'000, 'x') + "end";
  files.make_folder("/Documents/runs");
  files.write("/Documents/runs/a.tmp", content);
  files.rename("/Documents/runs/a.tmp", "/Documents/runs/é.bin");
  EXPECT_THAT(files.list("/Documents/runs"), testing::ElementsAre("é.bin"));
  EXPECT_TRUE(files.read("/Documents/runs/é.bin") == content);
  EXPECT_EQ(files.info("/Documents/runs/é.bin").size, content.size());
  EXPECT_EQ(files.free_bytes(), free_before - content.size());
  EXPECT_EQ(fault_of([&] { files.read("/Documents/runs/é.bin", 1000); }), "file-refused");
  EXPECT_EQ(fault_of([&] { files.read("/Documents/runs/a.tmp"); }), "file-refused");
  EXPECT_EQ(fault_of([&] { AppFiles(link.phone(), "com.example.absent"); }), "no-app");
  EXPECT_EQ(fault_of([&] { AppFiles(link.phone(), "com.apple.Preferences"); }), "files-closed");
}

TEST_P(Services, ClosingStopsEveryServiceEvenAfterACancellation) {
  SimulatedLink link(GetParam());
  link.options.wait_limit.cancellation = std::make_shared<Cancellation>();
  start_sysmon(link.instruments());
  start_graphics(link.instruments());
  start_kernel_trace(link.instruments());
  start_gpu_counters(link.instruments());
  EXPECT_EQ(link.simulator.phone().memory()->open_channels, 4);
  link.options.wait_limit.cancellation->cancel();
  EXPECT_EQ(fault_of([&] { link.next(kBattery); }), "cancelled");
  link.instruments().close();
  EXPECT_EQ(link.simulator.phone().memory()->open_channels, 0);
  EXPECT_EQ(std::tuple(link.calls("stop"), link.calls("stopSampling"), link.calls("flushRemainingData")),
            std::tuple(2, 1, 1));
}

}  // namespace
}  // namespace frameowl::devices::ios
