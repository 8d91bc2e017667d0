#include "tests/import/perfetto/support.h"

namespace frameowl::perfetto::writer {
namespace {

class Ftrace : public testing::Test {
 protected:
  KernelEvents at(Nanos time, std::uint32_t cpu = 0) { return out.at(time, cpu, ui); }

  TraceWriter out;
  const Task ui = out.process(100, "app");
  const Task server = out.thread(out.process(200, "system_server"), 201, "binder:200_1");
};

TEST_F(Ftrace, SlicesNestAcrossCpus) {
  at(10, 3).begin("outer");
  at(20, 0).begin("a|b");
  at(25, 1).instant("mark");
  at(30, 2).end();
  at(35, 1).begin("");
  at(35, 1).end();
  at(40, 0).print("E");
  EXPECT_EQ(slices(read(out), 100),
            (Lines{"outer 10-40", " a|b 20-30", "  mark 25-25", " [empty slice name] 35-35"}));
}

TEST_F(Ftrace, SlicesMayBeginBeforeTheTraceOrNeverEnd) {
  at(10).end();
  at(20).begin("never ends");
  out.slice(ui, {30, 40}, "child");
  const frameowl::Run trace = read(out);
  EXPECT_EQ(slices(trace, 100), (Lines{"never ends 20-", " child 30-40"}));
  EXPECT_EQ(losses(trace), Lines{});
}

TEST_F(Ftrace, ASliceTiesAnUnlistedThreadToItsProcess) {
  out.slice({150, 100, "unlisted"}, {10, 20}, "work");
  const frameowl::Run trace = read(out);
  EXPECT_EQ(trace.process_name(thread_of(trace, 150).process), "app");
}

TEST_F(Ftrace, OtherTextIsIgnored) {
  for (const char* text :
       {"", "trace_event_clock_sync: parent_ts=1.5", "B", "B|", "B|x|y", "C|100|n|nan", "S|100"}) {
    at(10).print(text);
  }
  const frameowl::Run trace = read(out);
  EXPECT_EQ(slices(trace, 100), Lines{});
  EXPECT_EQ(counters(trace), Lines{});
  EXPECT_EQ(async_slices(trace), Lines{});
}

TEST_F(Ftrace, AsyncSlicesPairByProcessNameAndCookie) {
  at(10).async_begin("load", 1);
  at(11).async_begin("load", -2);
  at(12).async_begin("load", 1);
  out.at(20, 1, server).async_end("load", 1);
  at(30, 2).async_end("load", 1);
  at(40).track_begin("sync", "wait", 7);
  at(45).track_instant("sync", "ready");
  at(50).track_end("sync", 7);
  EXPECT_EQ(async_slices(read(out)), (Lines{"100 load/load 10-30", "100 load/load 11-", "100 sync/wait 40-50",
                                            "100 sync/ready 45-45"}));
}

TEST_F(Ftrace, CountersAreSortedAcrossCpus) {
  at(30, 0).counter("queue", -1);
  at(10, 1).counter("queue", 2);
  out.at(20, 2, server).print("C|100|queue|0|category");
  EXPECT_EQ(counters(read(out)), Lines{"app 100 queue: 10=2 20=0 30=-1"});
}

TEST_F(Ftrace, ABinderCallLastsUntilItsReplyArrives) {
  at(10).binder_send(1, server);
  out.at(20, 1, server).binder_receive(1);
  out.at(30, 1, server).binder_send(2, ui, BinderLeg::kReply);
  at(40, 2).binder_receive(2);
  at(50).binder_send(3, server, BinderLeg::kOneWayCall);
  out.at(60, 1, server).binder_receive(3);
  const frameowl::Run trace = read(out);
  EXPECT_EQ(binder_calls(trace, 100), Lines{"10-40 to 201"});
  EXPECT_EQ(binder_calls(trace, 201), Lines{});
}

TEST_F(Ftrace, AServerMayCallBackItsCaller) {
  at(10).binder_send(1, server);
  out.at(11, 1, server).binder_receive(1);
  out.at(12, 1, server).binder_send(2, ui);
  at(13).binder_receive(2);
  at(14).binder_send(3, server, BinderLeg::kReply);
  out.at(15, 1, server).binder_receive(3);
  out.at(16, 1, server).binder_send(4, ui, BinderLeg::kReply);
  at(17).binder_receive(4);
  const frameowl::Run trace = read(out);
  EXPECT_EQ(binder_calls(trace, 100), Lines{"10-17 to 201"});
  EXPECT_EQ(binder_calls(trace, 201), Lines{"12-15 to 100"});
}

TEST_F(Ftrace, AFailedBinderCallDoesNotSpoilTheNext) {
  at(10).binder_send(1, server);
  at(20).binder_send(2, server);
  out.at(21, 1, server).binder_receive(2);
  out.at(22, 1, server).binder_send(3, ui, BinderLeg::kReply);
  at(23).binder_receive(3);
  EXPECT_EQ(binder_calls(read(out), 100), Lines{"20-23 to 201"});
}

TEST_F(Ftrace, CpuCountersBelongToTheCpuThatTheyName) {
  at(10).cpu_frequency(4, 2'400'000);
  at(20).cpu_limits(4, 300'000, 1'200'000);
  at(30).cpu_idle(5, 2);
  at(40).cpu_idle(5, -1);
  EXPECT_EQ(counters(read(out)),
            (Lines{"cpu-idle 5 : 30=2 40=-1", "cpu-khz 4 : 10=2400000", "cpu-limit 4 : 20=1200000"}));
}

TEST_F(Ftrace, IdleStatesThatAreLeftOutStillTellTheTracesLength) {
  at(5).cpu_idle(5, 2);
  at(10).cpu_frequency(4, 2'400'000);
  at(40).cpu_idle(5, -1);
  const frameowl::Run trace = read(out.bytes(), {.keeps_idle_states = false});
  EXPECT_EQ(counters(trace), Lines{"cpu-khz 4 : 10=2400000"});
  EXPECT_EQ(trace.span, read(out).span);
  EXPECT_EQ(trace.span.end, 40);
}

TEST_F(Ftrace, GpuFrequencyAndMemory) {
  at(10).gpu_frequency(1, 585'000);
  at(20).gpu_memory(100, 5'000'000'000);
  at(30).gpu_memory(0, 0);
  EXPECT_EQ(counters(read(out)),
            (Lines{"gpu-khz 1 : 10=585000", "gpu-memory 0 : 30=0", "gpu-memory 100 : 20=5000000000"}));
}

TEST_F(Ftrace, TemperaturesAndCooling) {
  at(10).temperature("skin", 41'500);
  at(20).temperature("skin", -2'000);
  at(30).cooling("cpufreq-cpu4", 3);
  EXPECT_EQ(counters(read(out)), (Lines{"celsius 0 skin: 10=41.5 20=-2", "cooling 0 cpufreq-cpu4: 30=3"}));
}

TEST_F(Ftrace, FencesAndWaitsForThem) {
  at(10).fence(FenceStep::kInit, {"gpu", 1, 1});
  at(11).fence(FenceStep::kInit, {"gpu", 1, 2});
  at(12).fence(FenceStep::kEmit, {"gpu", 1, 1});
  at(20).fence(FenceStep::kWaitStart, {"gpu", 1, 1});
  out.at(30, 1, idle_task()).fence(FenceStep::kSignaled, {"gpu", 1, 1});
  at(40).fence(FenceStep::kWaitEnd, {"gpu", 1, 1});
  const frameowl::Run trace = read(out);
  EXPECT_EQ(async_slices(trace), (Lines{"0 gpu/fence 10-30", "0 gpu/fence 11-"}));
  EXPECT_EQ(slices(trace, 100), Lines{"dma_fence_wait 20-40"});
}

TEST_F(Ftrace, DirectReclaimIsASliceOfTheStalledThread) {
  out.slice(ui, {10, 40}, "decode");
  at(20).reclaim_begin();
  at(30, 1).reclaim_end();
  EXPECT_EQ(slices(read(out), 100), (Lines{"decode 10-40", " mm_vmscan_direct_reclaim 20-30"}));
}

TEST_F(Ftrace, OomScoresAndKills) {
  out.at(10, 0, server).oom_score(ui, -900);
  out.at(20, 0, server).low_memory_kill(ui);
  const frameowl::Run trace = read(out);
  EXPECT_EQ(counters(trace), Lines{"oom 100 : 10=-900"});
  ASSERT_EQ(trace.kernel_kills.size(), 1);
  EXPECT_EQ(trace.kernel_kills[0].time, 20);
  EXPECT_EQ(trace.process_name(trace.kernel_kills[0].victim), "app");
}

TEST_F(Ftrace, EventsFromBeforeTheRecordingAreLeftOut) {
  out.slice(ui, {10, 20}, "stale");
  at(15).counter("stale", 1);
  out.tracing_started(100);
  out.slice(ui, {110, 120}, "fresh");
  const frameowl::Run trace = read(out);
  EXPECT_EQ(slices(trace, 100), Lines{"fresh 110-120"});
  EXPECT_EQ(trace.span, (Interval{100, 120}));
}

}  // namespace
}  // namespace frameowl::perfetto::writer
