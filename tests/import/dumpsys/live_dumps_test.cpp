#include <fmt/core.h>
#include <gmock/gmock.h>
#include <rapidcheck.h>

#include "fuzz/dumpsys/parse_live_dumps.h"
#include "import/dumpsys/app_status.h"
#include "import/dumpsys/battery.h"
#include "import/dumpsys/kernel_files.h"
#include "import/dumpsys/latency.h"
#include "import/dumpsys/layers.h"
#include "import/dumpsys/memory.h"
#include "import/dumpsys/network.h"
#include "import/dumpsys/text.h"
#include "import/dumpsys/thermal.h"
#include "tests/support/files.h"

namespace frameowl::dumpsys {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

constexpr std::int64_t kKb = 1024;

std::string real(const std::string& name) {
  return test::read_file(test::shared_path("captures/android/dumpsys/" + name + ".txt"));
}

std::string counts(const std::string& text) {
  const Latency dump = parse_latency(text).at(0);
  return fmt::format("{} ns, {} shown, {} unused, {} pending, last {}", dump.refresh_period,
                     dump.frames.size(), dump.unused, dump.pending,
                     dump.frames.empty() ? 0 : dump.frames.back().present);
}

TEST(RealDumps, Latency) {
  SKIP_WITHOUT_SHARED();
  EXPECT_EQ(counts(real("excerpt_pixel5_a14_sf_latency_60hz")),
            "16666666 ns, 126 shown, 0 unused, 1 pending, last 11498282392959");
  EXPECT_EQ(counts(real("excerpt_sf_latency_120hz_partly_filled")),
            "8333333 ns, 38 shown, 89 unused, 0 pending, last 491682187048890");
  EXPECT_EQ(counts(real("sf_latency_60hz_pending")),
            "16666667 ns, 126 shown, 0 unused, 1 pending, last 96072492449398");
  EXPECT_EQ(counts(real("sf_latency_all_zeros")), "16666667 ns, 0 shown, 127 unused, 0 pending, last 0");
  EXPECT_EQ(counts(real("surfaceflinger_latency_unresponsive")),
            "16954612 ns, 3 shown, 0 unused, 0 pending, last 7657516600576");
}

TEST(RealDumps, LayerLists) {
  SKIP_WITHOUT_SHARED();
  const auto layers = [](const std::string& name, std::string_view package) {
    return layers_of_app(parse_layer_list(real(name)), package);
  };
  const std::string birds = "com.rovio.angrybirdsrio/com.rovio.fusion.App#0";
  EXPECT_THAT(layers("excerpt_a9_sf_list", "com.rovio.angrybirdsrio"),
              ElementsAre("a3d001c " + birds, "SurfaceView - " + birds, birds));
  const std::string demo = "dev.driftsys.dashscene.demo/dev.driftsys.dashscene.demo.DemoActivity";
  EXPECT_THAT(layers("pixel5_a14_sf_list", "dev.driftsys.dashscene.demo"),
              ElementsAre("cdb4d49 " + demo + "#486", "SurfaceView[" + demo + "]#491",
                          "SurfaceView[" + demo + "](BLAST)#492", demo + "#487"));
  const std::string unity = "com.evermore.oda.qa/com.google.firebase.MessagingUnityPlayerActivity";
  EXPECT_THAT(layers("excerpt_galaxya15_a16_sf_list", "com.evermore.oda.qa"),
              ElementsAre("78d130f " + unity + "#1478", "ca6669f SurfaceView[" + unity + "]@0(BLAST)#1523",
                          "ca6669f SurfaceView[" + unity + "]@0#1522", unity + "$_18078#1518"));
  EXPECT_THAT(layers("excerpt_galaxya15_a16_sf_list", "com.evermore.oda"), IsEmpty());
  EXPECT_THAT(layers("excerpt_galaxya15_a16_sf_list", "com.google.firebase"), IsEmpty());
}

TEST(RealDumps, Meminfo) {
  SKIP_WITHOUT_SHARED();
  const ProcessMemory a14 = parse_meminfo(real("t865_a14_meminfo"));
  EXPECT_THAT((std::array{a14.pss, a14.swap_pss, a14.unique, a14.java_heap, a14.native_heap, a14.code,
                          a14.stack, a14.graphics}),
              ElementsAre(179963 * kKb, 149 * kKb, (164427 + 3448) * kKb, 21644 * kKb, 82432 * kKb,
                          17956 * kKb, 1524 * kKb, 41159 * kKb));
  const ProcessMemory a6 = parse_meminfo(real("a6_meminfo"));
  // Its "Swapped Dirty" is no PSS.
  EXPECT_THAT((std::array{a6.pss, a6.swap_pss, a6.unique, a6.graphics}),
              ElementsAre(145991 * kKb, std::nullopt, (101701 + 34340) * kKb, 40829 * kKb));
  const ProcessMemory a44 = parse_meminfo(real("a44_meminfo"));
  EXPECT_THAT((std::array{a44.pss, a44.unique, a44.java_heap}),
              ElementsAre(44563 * kKb, (36396 + 5372) * kKb, std::nullopt));
  const ProcessMemory a43 = parse_meminfo(real("a43_meminfo"));
  EXPECT_THAT((std::array{a43.pss, a43.unique}), ElementsAre(28929 * kKb, std::nullopt));
  EXPECT_EQ(parse_meminfo(real("t865_a14_device_report")).pss, a14.pss);
}

TEST(RealDumps, BatteryAndHeat) {
  SKIP_WITHOUT_SHARED();
  const Battery nexus = parse_battery(real("excerpt_battery_nexus5_crlf"));
  EXPECT_THAT((std::array{nexus.plugged, nexus.charging}), ElementsAre(true, false));
  EXPECT_THAT((std::array{nexus.percent, nexus.millivolts, nexus.celsius, nexus.raw_current}),
              ElementsAre(45, 4189, 18, std::nullopt));
  const Battery galaxy = parse_battery(real("excerpt_galaxya15_a16_battery"));
  EXPECT_THAT((std::array{galaxy.plugged, galaxy.charging}), ElementsAre(true, true));
  EXPECT_THAT((std::array{galaxy.percent, galaxy.millivolts, galaxy.celsius, galaxy.raw_current}),
              ElementsAre(99, 4378, 25.7, 587));
  const Thermal samsung = parse_thermal(real("excerpt_galaxya15_a16_thermalservice"));
  EXPECT_THAT((std::array{samsung.status, samsung.cpu, samsung.gpu, samsung.skin}),
              ElementsAre(0, 30.9, std::nullopt, 28.3));
  const Thermal pixel = parse_thermal(real("excerpt_thermalservice_pixel_tensor"));
  EXPECT_THAT((std::array{pixel.status, pixel.cpu, pixel.gpu, pixel.skin}),
              ElementsAre(0, 27.000002, 26.000002, 24.83324));
}

TEST(RealDumps, KernelFiles) {
  SKIP_WITHOUT_SHARED();
  const auto cores = parse_core_times(real("excerpt_galaxya15_a16_proc_stat"));
  ASSERT_EQ(cores.size(), 8U);
  EXPECT_EQ(cores.at(7).busy, 69300 + 26678 + 76029 + 5854 + 1523);
  EXPECT_EQ(cores.at(7).idle, 3230831 + 4875);
  const TaskStat game = parse_task_stat(real("excerpt_galaxya15_a16_proc_pid_stat")).value();
  EXPECT_THAT((std::array{game.id, game.minor_faults, game.major_faults, game.user_time, game.system_time,
                          game.threads, game.start_time}),
              ElementsAre(18078, 163313, 13150, 2853, 1325, 198, 37715336));
  for (const auto& [name, threads, main_time] :
       {std::tuple("proc_task_stat_1", 42, 3089), {"proc_task_stat_2", 43, 3106}}) {
    const std::string text = real(name);
    std::vector<TaskStat> tasks;
    for (const std::string_view line : trimmed_lines(text)) {
      if (const auto task = parse_task_stat(line)) tasks.push_back(*task);
    }
    ASSERT_EQ(std::ssize(tasks), threads);
    EXPECT_EQ(tasks[0].user_time, main_time);
    EXPECT_EQ(tasks[4].name, "Jit thread pool");
  }
  EXPECT_EQ(labelled_size(real("t865_a14_proc_meminfo"), "MemAvailable:"), 1337736 * kKb);
  EXPECT_EQ(labelled_size(real("t865_a14_proc_meminfo"), "Cached:"), 1149152 * kKb);
}

TEST(Latency, TellsAShortHistoryFromTheRingAndDumpsFromEachOther) {
  const auto dumps =
      parse_latency("$ adb shell dumpsys\r\n8333333\r\n5\t7\t6\r\n\r\n16666667\n0 0 0\n8 -1 9\n");
  ASSERT_EQ(dumps.size(), 2U);
  EXPECT_THAT(dumps[0].frames, ElementsAre(LatencyFrame{5, 7, 6}));
  EXPECT_EQ(dumps[0].least_history(), 64 * 8333333);
  EXPECT_EQ(dumps[1].least_history(), Nanos{127} * 16666667);
  EXPECT_EQ(dumps[1].pending, 1U);
}

TEST(Layers, Android15ListGivesTheExactNameWhateverItHolds) {
  EXPECT_TRUE(rc::check([] {
    const auto name = *rc::gen::container<std::string>(rc::gen::elementOf(std::string("a #{}=z1(["))) + "#12";
    const auto tail = *rc::gen::element<std::string>("", " parentId=3",
                                                     " parentId=3 mirrorId={4,5,} !handle z=-2 layerStack=7");
    RC_ASSERT(parse_layer_list("RequestedLayerState{" + name + tail + "}\r\n") == std::vector{name});
  }));
}

TEST(KernelFiles, AThreadsNameCanHoldAnything) {
  EXPECT_TRUE(rc::check([] {
    const auto name = *rc::gen::container<std::string>(rc::gen::elementOf(std::string("a 1():")));
    const int time = *rc::gen::inRange(0, 1 << 30);
    const Files files = split_files(
        fmt::format("/p/stat:7 ({}) S 1 1 0 0 -1 0 5 0 6 0 {} 9 0 0 10 -10 3 0 44 0\n", name, time));
    const TaskStat stat = parse_task_stat(content_of(files, "/p/stat")).value();
    RC_ASSERT(stat.name == name && stat.user_time == time && stat.start_time == 44);
  }));
  EXPECT_FALSE(parse_task_stat("7 (cut) S 1 1 0 0 -1 0 5 0 6 0 12"));
}

TEST(KernelFiles, GpuDriversDiffer) {
  EXPECT_EQ(parse_gpu_percent("  250000 1000000\n"), 25);
  EXPECT_EQ(parse_gpu_percent("0 0\n"), 0);
  EXPECT_EQ(parse_gpu_percent("97 %\n"), 97);
  EXPECT_EQ(parse_gpu_percent("nan\n"), std::nullopt);
  for (const char* text : {"585\n", "585000\n", "585000000\n"}) EXPECT_EQ(parse_gpu_kilohertz(text), 585000);
}

TEST(Network, CountsEachByteOnce) {
  const auto row = [](const char* name) {
    return fmt::format("{}:100 1 0 0 0 0 0 0 10 1 0 0 0 0 0 0\n", name);
  };
  EXPECT_EQ(parse_interfaces(row(" lo") + row("wlan0") + row("tun0") + row("rmnet_ipa0") +
                             row("rmnet_data1") + row("v4-rmnet_data1")),
            (Traffic{200, 20}));
  const std::string netstats =
      "wifiNetworkKey=home\n mAppUidStatsMap: OK\n mAppUidStatsMap:\n  uid rxBytes rxPackets txBytes "
      "txPackets\n"
      "  -253 1 1 1 1\n  10234 700 2 80 2\n mStatsMapA:\n  10234 5 5 5 5\n";
  EXPECT_EQ(parse_uid_traffic(netstats, 10234), (Traffic{700, 80}));
  EXPECT_EQ(parse_uid_traffic(netstats, 10235), Traffic{});
  EXPECT_EQ(uid_traffic_lines(netstats, 10234),
            "  uid rxBytes rxPackets txBytes txPackets\n  10234 700 2 80 2\n");
  EXPECT_EQ(parse_uid_traffic("Active interfaces:\n", 10234), std::nullopt);
}

TEST(AppStatus, FindsTheAppsProcessesAndNoOthers) {
  const std::string list =
      "PID UID NAME\n1 10234 a.b\n2 99001 a.b:isolated\n3 10234 logcat\n4 10235 a.bc\n5 1010234 a.b\n6 1000 "
      "system_server\n";
  EXPECT_THAT(parse_app_processes(list, {"a.b", 10234}),
              ElementsAre(AppProcess{1, "a.b"}, AppProcess{2, "a.b:isolated"}, AppProcess{3, "logcat"}));
  EXPECT_THAT(parse_app_processes(list, {"com.android.settings", 1000}), IsEmpty());
  EXPECT_TRUE(is_resumed("topResumedActivity=ActivityRecord{1 u0 a.b/.Main t9}", "a.b"));
  EXPECT_FALSE(is_resumed("  ResumedActivity: ActivityRecord{1 u0 a.b/.Main t9}", "a.b"));
  EXPECT_FALSE(is_resumed("mResumedActivity: ActivityRecord{1 u0 x.a.b/a.b.Main t9}", "a.b"));
}

TEST(AppStatus, ReadsCrashesInEitherOrderOfFields) {
  const Package app{"a.b", 10234};
  EXPECT_EQ(
      parse_app_event(
          "08-17 06:32:26.764 645 614 I am_crash: [645,0,a.b:gl,-95,Native crash,Aborted,unknown,0]", app)
          ->detail,
      "Native crash: Aborted");
  EXPECT_EQ(parse_app_event("I am_anr  : [0,7999,a.b,-10,Input timed out (a, b)]", app)->detail,
            "Input timed out (a, b)");
  EXPECT_EQ(parse_app_event("I killinfo: [7999,10234,0,0,1843,3]", app)->pid, 7999);
  EXPECT_FALSE(parse_app_event("I am_crash: [645,0,a.bc,95,Error,from a.b,unknown,0]", app));
}

TEST(LiveDumps, WhatThePhoneDoesNotKnowIsMissing) {
  EXPECT_EQ(parse_thermal("Thermal Status: 0\nHAL Ready: false\n").status, std::nullopt);
  EXPECT_EQ(parse_battery("AC powered: true\npresent: false\nlevel: 0\nscale: 100\n").percent, std::nullopt);
  EXPECT_EQ(parse_meminfo("No process found for: 7\n").pss, std::nullopt);
  EXPECT_EQ(parse_gpu_memory("Failed to initialize GPU memory eBPF\n", 7), std::nullopt);
}

TEST(LiveDumps, AFrameTimelineDumpGetsItsClockFromTheFrameThatIsNotShownYet) {
  const auto display = [](const std::string& distance, const std::string& expected,
                          const std::string& actual) {
    return "Display Frame 0 [*] \nVsync Period:  16.666666\nPresent delta: " + distance +
           "\nPresent delta % refreshrate:   0.1\nExpected\t|\t1.00\t|\t2.00\t|\t" + expected +
           "\nActual  \t|\t1.00\t|\t2.00\t|\t" + actual + "\n";
  };
  const auto layer = [](const std::string& name, const std::string& buffer, const std::string& state) {
    return "    Layer - TX - " + name + " [*] \n    Is Buffer?: " + buffer +
           "\n    Present State : " + state +
           "\n    Present delta: 7.0\n    Actual  \t|\t\tN/A\t|\t     9.50\t|\t    99.00\n";
  };
  const std::string shown = display("0.25", "20.00", "20.25") + layer("a#1", "1", "Dropped") +
                            layer("a#1", "1", "Presented") + layer("b#2", "0", "Presented");
  const TimelineDump dump = parse_frame_timeline(shown + display("90036.000000", "36.00", "\tN/A") +
                                                 layer("a#1", "1", "Presented"));
  ASSERT_EQ(dump.layers.size(), 1);
  const Latency rows = dump.frames_of("a#1");
  EXPECT_EQ(rows.refresh_period, 16'666'666);
  EXPECT_EQ(rows.frames, (std::vector<LatencyFrame>{{0, 90'020'250'000, 90'009'500'000}}));
  EXPECT_EQ(rows.pending, 1);
  EXPECT_EQ(parse_frame_timeline(shown).refresh_period, 0);
}

TEST(LiveDumps, ALogLineKeepsItsColons) {
  const auto entry = parse_log_entry("  1795100618.869123 10234  1732  2942 I a:b     : took: 5 ms");
  ASSERT_TRUE(entry);
  EXPECT_EQ(entry->time, 1'795'100'618'869'123'000);
  EXPECT_EQ(entry->uid, 10234);
  EXPECT_EQ(entry->text, "I a:b: took: 5 ms");
  EXPECT_EQ(parse_log_entry("1.5  root     1     1 E init    :")->text, "E init:");
  EXPECT_FALSE(parse_log_entry("--------- beginning of main"));
}

TEST(LiveDumps, AnyMixOfTheirPiecesGivesValuesInRange) {
  const std::vector<std::string> pieces = {
      "\n",
      "\n",
      " ",
      "\t",
      "0",
      "-1",
      "16666667",
      "9223372036854775807",
      "1e999",
      "nan",
      "(",
      ")",
      ":",
      ",",
      "%",
      "/proc/stat:",
      "cpu3 ",
      "TOTAL ",
      "------",
      "Pss",
      "Java Heap:",
      "wlan0:",
      "uid rxBytes txBytes\n",
      "RequestedLayerState{",
      "}",
      "#",
      "a.b",
      "Current temperatures from HAL:\n",
      "Temperature{mType=0, mValue=",
      "level:",
      "scale:",
      "am_crash: [",
      "killinfo: [",
      "Package [a.b]\n",
      "appId=",
      "\nDisplay Frame 0\nVsync Period: 16.6\nPresent delta: 90000\nExpected|1|2|3\n",
      "\nDisplay Frame 1\nActual|1|2|3\n",
      "Layer - TX - a\nIs Buffer?: 1\nPresent State : Presented\n",
      "Actual|",
      "Package: a.b\nHISTOGRAM: ",
      "5ms=",
      "ApplicationExitInfo\n",
      " pid=7 reason=",
      " subreason=",
      "vsyncRate=240 minFrameIntervalNs=",
      "wm_activity_launch_time: [0,a.b/",
      "1.5 0 1 2 W ",
      "Dexopt state:[status="};
  EXPECT_TRUE(rc::check([&] {
    std::string text;
    for (const std::string& piece : *rc::gen::container<std::vector<std::string>>(rc::gen::elementOf(pieces)))
      text += piece;
    RC_ASSERT(parse_live_dumps(text));
  }));
}

}  // namespace
}  // namespace frameowl::dumpsys
