#include "import/open_run.h"
#include "tests/analysis/findings/scene.h"
#include "tests/support/files.h"

namespace frameowl {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

Scene with_vsync(const std::vector<std::vector<double>>& patterns) {
  Scene scene;
  std::vector<std::pair<double, double>> ticks = {{0, 0}};
  for (const std::vector<double>& gaps : patterns) {
    for (int round = 0; round < 10; ++round) {
      for (const double gap : gaps) ticks.emplace_back(ticks.back().first + gap, ticks.size() % 2);
    }
  }
  scene.counter(CounterKind::kApp, 1, "VSYNC-app", ticks);
  return scene;
}

TEST(Display, LateTicksAreIrregular) {
  Scene scene = with_vsync({{16, 16, 16, 16, 16, 16, 23, 10}});
  scene.apps.clear();
  const Finding finding = scene.only("irregular-vsync");
  EXPECT_EQ(finding.values.at("worst_ms"), 23);
  EXPECT_EQ(finding.values.at("period_ms"), 16);
}

TEST(Display, PausesAndRateSwitchesAreNot) {
  EXPECT_THAT(with_vsync({{16, 16, 16, 16, 16, 41, 9}, {16, 16, 16, 16, 500}}), IsHealthy());
  EXPECT_THAT(with_vsync({{16.7}, {8.3}, {11.1}, {16.7}, {11.1}, {8.3}, {16.7}, {8.3}, {33.3}}), IsHealthy());
}

TEST(Display, PresentationIsIrregularOnlyIfTheCompositorIsToBlame) {
  const auto with = [](std::uint32_t blame) {
    Scene scene;
    for (int index = 0; index < 50; ++index) {
      const Interval planned = {ms(index * 40), ms(index * 40 + 16)};
      DisplayFrame& frame = scene.trace.display_frames.emplace_back(
          DisplayFrame{index, 0, planned, planned, PresentType::kOnTime, jank::kNone});
      if (index % 10 == 0)
        frame = {index, 0, {planned.start, planned.end + ms(16)}, planned, PresentType::kLate, blame};
    }
    return scene;
  };
  EXPECT_THAT(with(jank::kDisplayHal).only("irregular-presentation").observation, HasSubstr("5 of 50"));
  EXPECT_THAT(with(jank::kPredictionError), IsHealthy());
}

// Of 101 calls, every `period`th takes `slow_ms`.
Scene with_calls(std::string_view name, int period, double slow_ms) {
  Scene scene;
  for (int index = 1; index <= 101; ++index) {
    const double length = index % period == 0 ? slow_ms : 0.5;
    scene.slice(Scene::kRender, name, index * 50, length,
                scene.slice(Scene::kRender, name, index * 50, length));
  }
  return scene;
}

TEST(Buffers, SlowCallsComeWithTheirP99) {
  for (const auto& [call, id] : {std::pair("dequeueBuffer", "slow-dequeue"), {"queueBuffer", "slow-queue"}}) {
    const Finding finding = with_calls(call, 25, 12).only(id);
    EXPECT_EQ(finding.values, (std::map<std::string, double>{
                                  {"calls", 101}, {"p99_ms", 12}, {"slow_calls", 4}, {"worst_ms", 12}}));
    EXPECT_THAT(with_calls(call, 25, 8), IsHealthy());
    EXPECT_THAT(with_calls(call, 100, 30), IsHealthy());
  }
}

TEST(Buffers, OnlyTheWindowCounts) {
  const Scene scene = with_calls("dequeueBuffer", 25, 12);
  EXPECT_THAT(scene.findings_in({ms(1300), ms(2400)}), IsEmpty());
}

TEST(Buffers, StarvationIsARowOfWaits) {
  EXPECT_EQ(with_calls("dequeueBuffer", 1, 5).only("buffer-starvation").values.at("waited_ms"), 505);
  EXPECT_THAT(with_calls("dequeueBuffer", 2, 5), IsHealthy());
}

TEST(Buffers, StuffingMustBeCommon) {
  const auto with = [](int stuffed) {
    Scene scene;
    for (int index = 0; index < 100; ++index)
      scene.frame(index * 16, 10, index < stuffed ? Verdict::kStuffed : Verdict::kOnTime);
    return scene;
  };
  EXPECT_EQ(with(30).only("buffer-stuffing").values.at("stuffed_frames"), 30);
  EXPECT_THAT(with(12), IsHealthy());
}

TEST(Buffers, AFenceWaitIsLongForTheRefreshRate) {
  Scene scene = with_calls("waiting for GPU completion 7", 10, 12);
  EXPECT_THAT(scene, IsHealthy());
  scene.apps[0].summary.refresh_hz = 120;
  EXPECT_EQ(scene.only("long-fence-wait").values.at("long_waits"), 10);
}

TEST(Buffers, WaitingForTheDisplayToLetGoIsNormal) {
  Scene scene;
  scene.slice(scene.add_thread("HWC release"), "waitForever", 0, 900);
  EXPECT_THAT(scene, IsHealthy());
  scene.slice(Scene::kRender, kFenceWaitSlice, 0, 900);
  scene.only("long-fence-wait");
}

TEST(Frequency, TheCpuStaysLowUnderLoad) {
  const auto with = [](ThreadId thread, double rises_at, double busy_ms) {
    Scene scene;
    scene.add_thread("worker");
    scene.counter(CounterKind::kCpuFrequency, 1, "", {{0, 600'000}, {rises_at, 2'000'000}});
    for (int index = 0; index < 50; ++index) scene.run(thread, 1, index * 10, busy_ms);
    return scene;
  };
  const Finding finding = with(Scene::kUi, 305, 9.5).only("cpu-slow-under-load");
  EXPECT_THAT(finding.observation, HasSubstr("600 MHz (it can do 2800 MHz) for 305 ms"));
  EXPECT_THAT(with(Scene::kUi, 40, 9.5), IsHealthy());
  EXPECT_THAT(with(Scene::kUi, 305, 5), IsHealthy());
  EXPECT_THAT(with(2, 305, 9.5), IsHealthy());
}

TEST(Frequency, TheGpuStaysLowUnderLoad) {
  const auto with = [](double rises_at) {
    Scene scene;
    scene.counter(CounterKind::kGpuFrequency, 0, "", {{0, 200'000}, {rises_at, 700'000}});
    for (int index = 0; index < 30; ++index)
      scene.slice(Scene::kRender, "waiting for GPU completion 1", index * 16, 15);
    return scene;
  };
  EXPECT_EQ(with(250).only("gpu-slow-under-load").values.at("longest_ms"), 250);
  EXPECT_THAT(with(50), IsHealthy());
}

TEST(Frequency, NoBoostAfterInputMattersOnlyWithALateFrame) {
  const auto with = [](CounterKind kind, double rises_at, Verdict verdict) {
    Scene scene;
    scene.counter(kind, 1, "", {{0, 600'000}, {rises_at, 2'000'000}});
    scene.slice(Scene::kUi, "deliverInputEvent src=0x1002", 1000, 1);
    for (int index = 0; index < 20; ++index) {
      scene.run(Scene::kUi, 1, 1000 + index * 16, 11);
      scene.slice(Scene::kRender, "waiting for GPU completion 1", 1000 + index * 16, 11);
    }
    scene.frame(1016, 30, verdict);
    return scene;
  };
  for (const auto& [kind, id] : {std::pair(CounterKind::kCpuFrequency, "cpu-slow-after-input"),
                                 {CounterKind::kGpuFrequency, "gpu-slow-after-input"}}) {
    EXPECT_EQ(with(kind, 1200, Verdict::kLate).only(id).values.at("longest_ms"), 200);
    EXPECT_THAT(with(kind, 1020, Verdict::kLate), IsHealthy());
    EXPECT_THAT(with(kind, 1200, Verdict::kOnTime), IsHealthy());
  }
}

TEST(Placement, LittleCoresMatterOnlyInLateFrames) {
  const auto with = [](std::uint16_t cpu, Verdict verdict) {
    Scene scene;
    scene.trace.cpus[1].runs = {{0, kNone}};
    for (int index = 0; index < 4; ++index) {
      scene.frame(index * 100, 24, verdict);
      scene.run(Scene::kRender, cpu, index * 100, 20);
    }
    return scene;
  };
  Scene scene = with(0, Verdict::kLate);
  EXPECT_THAT(scene.only("render-on-little-cores").observation,
              HasSubstr("80.0 ms in all. A bigger core was idle in 4"));
  scene.trace.cpus[1].max_khz = scene.trace.cpus[0].max_khz;
  EXPECT_THAT(scene, IsHealthy());
  EXPECT_THAT(with(1, Verdict::kLate), IsHealthy());
  EXPECT_THAT(with(0, Verdict::kOnTime), IsHealthy());
}

TEST(Thermal, HeatIsNamedOnlyWithACoolingDevice) {
  Scene scene;
  scene.apps.clear();
  scene.counter(CounterKind::kTemperature, 0, "skin", {{0, 46}});
  scene.counter(CounterKind::kCooling, 0, "panel-backlight", {{0, 3}});
  scene.counter(CounterKind::kCpuFrequency, 1, "", {{0, 900'000}});
  scene.counter(CounterKind::kCpuLimit, 1, "", {{1000, 1'400'000}, {4000, 2'800'000}});
  EXPECT_THAT(scene, IsHealthy());
  scene.trace.counters[2].samples.push_back({ms(1500), 1'400'000});
  EXPECT_EQ(scene.only("cpu-capped").values.at("capped_ms"), 3000);
  scene.counter(CounterKind::kCooling, 0, "thermal-cpufreq-1", {{1000, 2}, {2000, 4}, {4000, 0}});
  const Finding finding = scene.only("thermal-throttling");
  EXPECT_EQ(finding.evidence, (Interval{ms(1000), ms(4000)}));
  EXPECT_THAT(finding.observation, HasSubstr("skin, reached 46"));
}

TEST(Memory, KillsAreCountedOnceAndACachedOneIsRoutine) {
  Scene scene;
  scene.slice(scene.add_thread("lmkd"), "lmk,77,2,950,0", 100, 0);
  scene.counter(CounterKind::kApp, 9, "kill_one_process", {{100, 77}, {101, 0}});
  EXPECT_THAT(scene, IsHealthy());
  scene.counter(CounterKind::kOomScore, Scene::kPid, "", {{0, 0}});
  scene.trace.kernel_kills.push_back({ms(200), 0});
  EXPECT_EQ(scene.only("low-memory-kills").observation,
            "Android killed 2 processes to free memory: com.example.owl (in use) and process 77 (cached).");
}

TEST(Memory, EachSignOfPressureHasALimit) {
  using Plant = void (*)(Scene&, double);
  for (const auto& [value, plant] : std::initializer_list<std::pair<std::string, Plant>>{
           {"direct_reclaim_ms",
            [](Scene& scene, double size) { scene.slice(Scene::kUi, kDirectReclaimSlice, 100, 10 * size); }},
           {"kswapd_ms",
            [](Scene& scene, double size) { scene.run(scene.add_thread("kswapd0"), 0, 100, 50 * size); }},
           {"stalled_percent",
            [](Scene& scene, double size) {
              scene.counter(CounterKind::kPressure, 0, "memory_some", {{0, 5e9}, {1000, 5e9 + 2e7 * size}});
            }},
           {"available_bytes",
            [](Scene& scene, double size) {
              scene.counter(CounterKind::kSystemMemory, 0, "total", {{0, 4e9}});
              scene.counter(CounterKind::kSystemMemory, 0, "available", {{0, 1e9 / size}});
            }},
       }) {
    Scene mild;
    plant(mild, 1);
    EXPECT_THAT(mild, IsHealthy());
    Scene severe;
    plant(severe, 10);
    EXPECT_THAT(severe.only("memory-pressure").values, ElementsAre(testing::Key(value)));
  }
}

TEST(Memory, GrowthMustBeSteady) {
  const auto with = [](double (*mebibytes)(int second), CounterKind kind = CounterKind::kProcessMemory) {
    Scene scene;
    std::vector<std::pair<double, double>> samples(20);
    const bool java = kind == CounterKind::kApp;
    for (int second = 0; second < 20; ++second)
      samples[second] = {second * 1000, mebibytes(second) * (java ? 1 << 10 : 1 << 20)};
    scene.counter(kind, Scene::kPid, java ? "Heap size (KB)" : "anon", samples);
    return scene;
  };
  const auto ramp = [](int second) { return 100.0 + 2 * second; };
  EXPECT_THAT(with(ramp).only("growing-memory").observation, HasSubstr("120.0 MiB a minute"));
  EXPECT_THAT(with([](int second) { return second < 8 ? 100.0 : 200.0; }), IsHealthy());
  EXPECT_THAT(with([](int second) { return 100.0 + second % 4 * 30; }), IsHealthy());
  EXPECT_THAT(with(ramp, CounterKind::kApp), IsHealthy());
  with([](int second) { return 100.0 + 2 * second + second % 3 * 9; }, CounterKind::kApp)
      .only("growing-memory");
}

TEST(Stacks, ThoseOfLateFramesComeBeforeTheApps) {
  Scene scene;
  const StackId bind =
      scene.stack({"main", "com.example.owl.List.bind", "void decode<(Size)8>(char const*)"});
  const StackId sync = scene.stack({"start", "sync"});
  const ThreadId worker = scene.add_thread("worker");
  for (int index = 0; index < 8; ++index)
    scene.trace.profile.samples.push_back({ms(100 + index), Scene::kUi, bind});
  EXPECT_THAT(scene, IsHealthy());
  for (int index = 0; index < 30; ++index)
    scene.trace.profile.samples.push_back({ms(110 + index), worker, sync});
  EXPECT_THAT(scene.only("hot-stacks").observation, HasSubstr("30 in sync and 8 in decode"));
  scene.frame(100, 50, Verdict::kLate);
  const Finding finding = scene.only("hot-stacks-in-late-frames");
  EXPECT_THAT(finding.observation, HasSubstr("8 in decode under com.example.owl.List.bind."));
  ASSERT_EQ(finding.stacks.size(), 1U);
  EXPECT_EQ(finding.stacks[0].functions.front(), "main");
}

TEST(Stacks, UnreleasedBytesAreGroupedByWhoCalledTheAllocator) {
  Scene scene;
  scene.trace.profile.heap_sites.push_back({0, scene.stack({"main", "small", "malloc"}), 4096, 1, 1 << 30});
  EXPECT_THAT(scene, IsHealthy());
  for (const std::string_view caller : {"a", "b"}) {
    scene.trace.profile.heap_sites.push_back(
        {0, scene.stack({caller, "leak", "operator new(unsigned long)", "malloc"}), 1 << 20});
  }
  EXPECT_THAT(scene.only("unreleased-allocations").observation,
              HasSubstr("2.0 MiB from leak and 4 KiB from small"));
}

TEST(Stacks, AFunctionIsOneSiteNamedWithItsHeaviestLine) {
  Scene scene;
  for (const std::uint32_t line : {7, 42}) {
    const StackId stack = scene.stack({"main", "leak"});
    scene.trace.profile.stacks[stack].file = scene.id("/src/pool.cpp");
    scene.trace.profile.stacks[stack].line = line;
    scene.trace.profile.heap_sites.push_back({0, stack, std::int64_t{line} << 20});
  }
  const Finding finding = scene.only("unreleased-allocations");
  EXPECT_THAT(finding.observation, HasSubstr("49.0 MiB from leak (pool.cpp:42)."));
  EXPECT_EQ(finding.subject, "leak");
  EXPECT_THAT(finding.stacks.at(1).functions, ElementsAre("main", "leak (pool.cpp:7)"));
}

TEST(Threads, OneBurnsACpu) {
  Scene scene;
  const ThreadId worker = scene.add_thread("poller");
  scene.run(worker, 1, 0, 900);
  scene.run(worker, 1, 1000, 900);
  EXPECT_THAT(scene, IsHealthy());
  scene.run(worker, 1, 1900, 1100);
  scene.slice(worker, "poll", 1000, 2000);
  EXPECT_EQ(scene.only("busy-thread").observation,
            "Thread \"poller\" of com.example.owl kept a CPU 100% busy for 2.0 s, in poll.");
}

TEST(Threads, ABurstIsOfThreadsThatEnd) {
  const auto with = [](double apart_ms, ThreadState then, ThreadState main = ThreadState::kSleeping) {
    Scene scene;
    scene.run(Scene::kUi, 1, 0, 1, main);
    for (int index = 0; index < 40; ++index)
      scene.run(scene.add_thread("task"), 0, index * apart_ms, 1, then);
    return scene;
  };
  EXPECT_EQ(with(5, ThreadState::kDead).only("thread-burst").values.at("threads_in_burst"), 40);
  EXPECT_THAT(with(5, ThreadState::kSleeping), IsHealthy());
  EXPECT_THAT(with(5, ThreadState::kDead, ThreadState::kDead), IsHealthy());
  EXPECT_THAT(with(1, ThreadState::kDead), IsHealthy());
  EXPECT_THAT(with(200, ThreadState::kDead), IsHealthy());
}

TEST(Order, WhatSpoilsTheRunComesFirst) {
  Scene scene = with_calls("dequeueBuffer", 25, 12);
  scene.run(Scene::kUi, 1, 0, 2000);
  scene.counter(CounterKind::kCooling, 0, "gpu", {{0, 1}});
  EXPECT_THAT(scene.ids(), ElementsAre("thermal-throttling", "busy-thread", "slow-dequeue"));
  std::vector<Finding> findings = scene.findings();
  drop_findings_of_others(scene.apps, findings);
  EXPECT_EQ(findings.size(), 3U);
  drop_findings_of_others({}, findings);
  EXPECT_EQ(findings.size(), 1U);
  EXPECT_THAT(find_all({TraceView(frameowl::Run(), 1), {}, {}, 1}, 1), IsEmpty());
}

TEST(RealCaptures, ThePlantedProblemIsNamedBeforeItsFixAndNotAfter) {
  SKIP_WITHOUT_SHARED();
  const auto observations = [](const std::string& name) {
    const frameowl::Run trace = open_run(
        test::shared_path("captures/android/perfetto/cuttlefish_a16_" + name + ".perfetto-trace"), 2);
    std::string all;
    for (const Finding& finding : find_all({TraceView(trace, 2), {}, trace.span, 2}, 2))
      all += finding.id + ": " + finding.observation.english() + '\n';
    return all;
  };
  for (const auto& [pair, words] :
       {std::pair<std::string, std::string>("native_heap", "unreleased-allocations"),
        {"thread_spam", "thread-burst"}}) {
    EXPECT_THAT(observations(pair + "_before"), HasSubstr(words));
    EXPECT_THAT(observations(pair + "_after"), Not(HasSubstr(words)));
  }
  EXPECT_THAT(observations("native_heap_before"),
              HasSubstr("16.2 MiB from Java_com_example_perfetto_nativeheap"));
  EXPECT_THAT(observations("lock_contention_before"), HasSubstr("busy-thread"));
  // Dozens of an idle app's threads end at once in it.
  EXPECT_EQ(observations("long_battery_before"), "");
}

}  // namespace
}  // namespace frameowl
