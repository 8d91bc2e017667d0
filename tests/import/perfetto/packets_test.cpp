#include "tests/import/perfetto/support.h"

namespace frameowl::perfetto::writer {
namespace {

class Packets : public testing::Test {
 protected:
  TraceWriter out;
  const Task ui = out.process(100, "com.example.owl", 10001);
};

TEST_F(Packets, FramesPairWithTheExpectationOfTheirOwnProcess) {
  FrameTimeline timeline = out.frame_timeline();
  timeline.surface_frame({200, 7, Interval{10, 20}, {11, 19}, Present::kOnTime, kNoJank, "bar", 8});
  timeline.surface_frame({100, 7, Interval{10, 26}, {12, 40}, Present::kLate, kAppDeadlineMissed, "owl", 9});
  timeline.surface_frame({100, 10, std::nullopt, {50, 60}, Present::kDropped, kDroppedFrame, "owl", 11});
  timeline.display_frame({700, 9, Interval{42, 58}, {43, 74}, Present::kLate, kDisplayHal});
  EXPECT_EQ(frames(read(out)), (Lines{"bar 200 token 7 11-19 expected 10-20 present 1 jank 1 in 8",
                                      "owl 100 token 7 12-40 expected 10-26 present 2 jank 64 in 9",
                                      "owl 100 token 10 50-60 expected none present 4 jank 1024 in 11",
                                      "display 700 token 9 43-74 expected 42-58 present 2 jank 8"}));
}

TEST_F(Packets, MonotonicFramesUseTheSnapshotOfTheirTime) {
  FrameTimeline timeline = out.frame_timeline(Clock::kMonotonic);
  for (const Nanos start : {90, 110, 310})
    timeline.display_frame({700, start, std::nullopt, {start, start + 5}});
  out.clock_snapshot(1100, {{Clock::kMonotonic, 100}});
  // The phone has slept for 5000 in between.
  out.clock_snapshot(6300, {{Clock::kMonotonic, 300}});
  const frameowl::Run trace = read(out);
  ASSERT_EQ(trace.display_frames.size(), 3);
  EXPECT_EQ(trace.display_frames[0].actual, (Interval{1090, 1095}));
  EXPECT_EQ(trace.display_frames[1].actual, (Interval{1110, 1115}));
  EXPECT_EQ(trace.display_frames[2].actual, (Interval{6310, 6315}));
}

TEST_F(Packets, AClockWithoutASnapshotIsNotGuessed) {
  out.frame_timeline(Clock::kMonotonic).display_frame({700, 1, std::nullopt, {10, 20}});
  const frameowl::Run trace = read(out);
  EXPECT_EQ(frames(trace), Lines{});
  EXPECT_EQ(losses(trace), Lines{"damaged x1"});
}

TEST_F(Packets, TrackEventsInEveryStyle) {
  for (const TrackEventStyle style : {TrackEventStyle{false}, {true}, {true, 1}, {true, 10}}) {
    TraceWriter writer;
    TrackEvents events = writer.track_events({101, 100, "Worker"}, 1000, style);
    const Track network = events.async_track("network");
    events.begin(1010, "outer");
    events.begin(1020, "fetch", network);
    events.instant(1030, "mark");
    events.clear_state(1040);
    events.begin(1050, "inner");
    events.end(1060);
    events.end(1070, network);
    events.end(1080);
    events.begin(1090, "outer");
    const frameowl::Run trace = read(writer);
    EXPECT_EQ(slices(trace, 101),
              (Lines{"outer 1010-1080", " mark 1030-1030", " inner 1050-1060", "outer 1090-"}));
    EXPECT_EQ(async_slices(trace), Lines{"100 network/fetch 1020-1070"});
    EXPECT_EQ(threads(trace), (Lines{"100  in 100", "101 Worker in 100"}));
  }
}

TEST_F(Packets, TrackEventCounters) {
  TrackEvents events = out.track_events(ui, 0);
  const Track load = events.counter_track("load");
  const Track bytes = events.counter_track("bytes", 1024, /*incremental=*/true);
  events.real_counter(10, load, 0.25);
  events.counter(20, load, -3);
  events.counter(30, bytes, 1);
  events.counter(40, bytes, 2);
  EXPECT_EQ(counters(read(out)), (Lines{"app 100 bytes: 30=1024 40=3072", "app 100 load: 10=0.25 20=-3"}));
}

TEST_F(Packets, EachSequenceHasItsOwnInternedNames) {
  out.track_events(ui, 0).instant(10, "first");
  out.track_events({101, 100, "Worker"}, 0).instant(20, "second");
  const frameowl::Run trace = read(out);
  EXPECT_EQ(slices(trace, 100), Lines{"first 10-10"});
  EXPECT_EQ(slices(trace, 101), Lines{"second 20-20"});
}

TEST_F(Packets, AfterLostPacketsEventsWaitForFreshState) {
  TrackEvents events = out.track_events(ui, 0);
  events.instant(10, "before");
  events.lose_packets();
  events.instant(20, "unreadable");
  events.instant(30, "unreadable too");
  events.clear_state(40);
  events.instant(50, "after");
  const frameowl::Run trace = read(out);
  EXPECT_EQ(slices(trace, 100), (Lines{"before 10-10", "after 50-50"}));
  EXPECT_EQ(losses(trace), Lines{"shared-memory x1 10-50"});
}

TEST_F(Packets, TrackEventsNestWithAtraceSlices) {
  out.slice(ui, {10, 60}, "doFrame");
  out.slice(ui, {30, 40}, "inflate");
  TrackEvents events = out.track_events(ui, 0);
  events.begin(20, "FeedRow");
  events.end(50);
  EXPECT_EQ(slices(read(out), 100), (Lines{"doFrame 10-60", " FeedRow 20-50", "  inflate 30-40"}));
}

TEST_F(Packets, DeviceProcessesAndPackages) {
  out.thread(ui, 101, "RenderThread");
  out.package({"com.example.owl", 10001, true, 42});
  out.cpus({{{300'000, 1'800'000}, 400}, {{2'800'000, 500'000}, 1024}});
  const frameowl::Run trace = read(out);
  EXPECT_EQ(processes(trace), Lines{"100 com.example.owl 10001"});
  EXPECT_EQ(threads(trace), (Lines{"100  in 100", "101 RenderThread in 100"}));
  ASSERT_EQ(trace.packages.size(), 1);
  EXPECT_EQ(trace.packages[0].name, "com.example.owl");
  EXPECT_EQ(trace.packages[0].uid, 10001);
  EXPECT_TRUE(trace.packages[0].debuggable);
  EXPECT_EQ(trace.packages[0].version_code, 42);
  ASSERT_EQ(trace.cpus.size(), 2);
  EXPECT_EQ(trace.cpus[0].capacity, 400);
  EXPECT_EQ(trace.cpus[1].max_khz, 2'800'000);
  EXPECT_EQ(trace.capture.android_sdk, 35);
  EXPECT_TRUE(trace.capture.simulated);
}

TEST_F(Packets, ProcessStatsHaveOnlyWhatWasWritten) {
  out.process_stats(10, ui, {.rss_kb = 4, .anon_kb = 3, .file_kb = 1, .swap_kb = 0, .oom_score = -100});
  out.process_stats(20, ui, {.rss_kb = 8});
  EXPECT_EQ(counters(read(out)),
            (Lines{"memory 100 anon: 10=3072", "memory 100 file: 10=1024", "memory 100 rss: 10=4096 20=8192",
                   "memory 100 swap: 10=0", "oom 100 : 10=-100"}));
}

TEST_F(Packets, SystemStats) {
  out.system_stats(10, {.memory_kb = {{Meminfo::kAvailable, 2}, {Meminfo::kSwapFree, 1}},
                        .stalled = {{Pressure::kMemoryFull, 77}},
                        .cpu_khz = {300'000, 0, 900'000},
                        .gpu_mhz = {585},
                        .celsius = {{"skin", 41}}});
  EXPECT_EQ(counters(read(out)),
            (Lines{"celsius 0 skin: 10=41", "cpu-khz 0 : 10=300000", "cpu-khz 2 : 10=900000",
                   "gpu-khz 0 : 10=585000", "pressure 0 memory_full: 10=77", "system 0 available: 10=2048",
                   "system 0 swap_free: 10=1024"}));
}

TEST_F(Packets, StackSamples) {
  Profiles perf = out.profiles();
  perf.sample(10, ui, {{"main", "/bin/app"}, {"_ZN3owl4drawEv", "/lib/libowl.so"}});
  perf.sample(20, {101, 100}, {{"main", "/bin/app"}, {"", "/lib/libc.so"}});
  perf.lost_samples(30, 5);
  const frameowl::Run trace = read(out);
  EXPECT_EQ(profile(trace),
            (Lines{"10 on 100: main@app owl::draw()@libowl.so", "20 on 101: main@app @libc.so"}));
  EXPECT_EQ(losses(trace), Lines{"samples x5"});
}

TEST_F(Packets, StackSamplesAtATracepointStandForNoCpuTime) {
  Profiles perf = out.profiles();
  perf.sample_at_tracepoint(5, "sched:sched_switch");
  perf.sample(10, ui, {{"epoll_wait", "/lib/libc.so"}});
  const frameowl::Run trace = read(out);
  EXPECT_EQ(profile(trace), Lines());
  EXPECT_EQ(trace.capture.remarks.size(), 1U);
}

TEST_F(Packets, TheLastHeapDumpCounts) {
  const CallStack stack = {{"load", "/lib/libowl.so"}};
  out.clock_snapshot(1000, {{Clock::kMonotonicCoarse, 0}});
  Profiles heap = out.profiles();
  heap.heap_dump(10, ui, {{stack, 100, 0, 1, 0}});
  heap.heap_dump(20, ui, {{stack, 900, 200, 9, 2}}, /*overran=*/true);
  const frameowl::Run trace = read(out);
  EXPECT_EQ(profile(trace), Lines{"100 holds 700 of 900 bytes in 7: load@libowl.so"});
  EXPECT_EQ(losses(trace), Lines{"heap x1"});
}

TEST_F(Packets, TheConfigSaysWhatWasAskedFor) {
  out.config({.buffers = {{}, {}},
              .sources = {{"linux.ftrace"}, {"linux.perf", 1}},
              .atrace_categories = {"gfx", "view"},
              .atrace_apps = {"com.example.owl"}});
  out.slice(ui, {10, 20}, "work");
  const Capture capture = read(out).capture;
  ASSERT_EQ(capture.requested_sources.size(), 2);
  EXPECT_EQ(capture.requested_sources[1].name, "linux.perf");
  EXPECT_EQ(capture.requested_sources[1].buffer, 1);
  EXPECT_EQ(capture.atrace_categories, (Lines{"gfx", "view"}));
  EXPECT_EQ(capture.atrace_apps, Lines{"com.example.owl"});
  EXPECT_GT(capture.source_bytes.at("linux.ftrace"), 0);
  EXPECT_FALSE(capture.source_bytes.contains("linux.perf"));
}

TEST_F(Packets, KernelLossesAreThoseSinceTheStart) {
  out.ftrace_stats(
      {FtraceStats::Phase::kStart, {500, 7}, {"power/gpu_idle"}, {"sync/x"}, "no such category"});
  out.ftrace_stats({FtraceStats::Phase::kEnd, {500, 7}});
  EXPECT_EQ(losses(read(out)), Lines{});
  out.ftrace_stats({FtraceStats::Phase::kEnd, {530, 9}});
  const frameowl::Run trace = read(out);
  EXPECT_EQ(losses(trace), Lines{"kernel x32"});
  EXPECT_EQ(trace.capture.unavailable_events, (Lines{"power/gpu_idle", "sync/x"}));
  EXPECT_EQ(trace.capture.atrace_errors, "no such category");
}

TEST_F(Packets, TheLastTraceStatsNameTheBufferThatLost) {
  out.trace_stats({.buffers = {{4096, 100}}, .chunks_discarded = 9});
  EXPECT_EQ(losses(read(out)), Lines{});
  out.trace_stats({.buffers = {{4096, 9000, 3}, {8192, 8192, 0, 4, 2}}, .final_flush_failed = true});
  const frameowl::Run trace = read(out);
  EXPECT_EQ(losses(trace), (Lines{"wrapped x3 in buffer 0", "full x4 in buffer 1",
                                  "shared-memory x2 in buffer 1", "flush x1"}));
  ASSERT_EQ(trace.capture.buffers.size(), 2);
  EXPECT_EQ(trace.capture.buffers[0].size_bytes, 4096);
  EXPECT_EQ(trace.capture.buffers[0].written_bytes, 9000);
}

}  // namespace
}  // namespace frameowl::perfetto::writer
