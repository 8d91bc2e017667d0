#include <gmock/gmock.h>

#include "import/systrace/event_line.h"
#include "tests/import/systrace/support.h"

namespace frameowl::systrace {
namespace {

TEST(EventLine, ReadsTheLayoutsOfOldAndNewKernels) {
  for (const std::string_view text : {
           "  Render Th-read-71    [003] 12.000345: 0: B|70|x",
           "  Render Th-read-71    [003] d..3 12.000345: 0: B|70|x",
           "Render Th-read-71 (   70) [003] d..3. 12.000345: 0: B|70|x",
           "Render Th-read-71 (-------) [003] ..... 12.000345000: 0: B|70|x",
       }) {
    const auto parsed = parse_event_line(text);
    ASSERT_TRUE(parsed) << text;
    EXPECT_EQ(parsed->task, "Render Th-read");
    EXPECT_EQ(parsed->tid, 71U);
    EXPECT_EQ(parsed->cpu, 3U);
    EXPECT_EQ(parsed->time, 12'000'345'000);
    EXPECT_EQ(parsed->arguments, "B|70|x");
  }
}

TEST(EventLine, TaskMayLookLikeOtherColumns) {
  const auto parsed = parse_event_line("a-1 [002] (b)-7 (  5) [001] .... 1.5: x: y");
  ASSERT_TRUE(parsed);
  EXPECT_EQ(parsed->task, "a-1 [002] (b)");
  EXPECT_EQ(parsed->tgid, 5U);
  EXPECT_EQ(parsed->cpu, 1U);
}

TEST(EventLine, KeepsEveryNanosecond) {
  EXPECT_EQ(parse_event_line("a-1 [000] 1229152538.407000001: x: y")->time, 1'229'152'538'407'000'001);
}

TEST(Scheduling, FollowsAThreadThroughItsStates) {
  const frameowl::Run trace = read_text(
      switch_line(0, 0, 0, "R", 7) + switch_line(0, 10, 7, "D|K", 8) +
      line(8, 0, 20, "sched_waking: comm=a pid=9 b pid=7 prio=120 target_cpu=000") +
      line(8, 0, 21, "sched_blocked_reason: pid=7 iowait=1 caller=lock_page+0x10/0x20") +
      line(8, 0, 22, "sched_wakeup: comm=t7 pid=7 prio=120 target_cpu=000") + switch_line(0, 30, 8, "R+", 7) +
      switch_line(0, 40, 7, "D|N", 8) + switch_line(0, 50, 8, "x", 0));
  const Column<StateChange>& states = thread_of(trace, 7).states;
  ASSERT_EQ(states.size(), 5U);
  EXPECT_EQ(states[1].state, ThreadState::kBlocked);
  EXPECT_EQ(trace.strings[states[1].detail], "lock_page");
  EXPECT_EQ(states[1].flags, StateChange::kIoWait | StateChange::kVariant);
  EXPECT_EQ(states[2].start, at(20));
  EXPECT_EQ(trace.threads[states[2].detail].tid, 8);
  EXPECT_EQ(states[4].state, ThreadState::kSleeping);
  EXPECT_EQ(thread_of(trace, 8).states[1].flags, StateChange::kPreempted | StateChange::kVariant);
  EXPECT_EQ(thread_of(trace, 8).states.back().state, ThreadState::kDead);
  EXPECT_THAT(trace.capture.losses, testing::IsEmpty());
}

TEST(Scheduling, OldWakeupsFromAnInterruptHaveNoWaker) {
  const frameowl::Run trace =
      read_text(switch_line(0, 0, 7, "S", 8) +
                "x-8 [000] d.h4 100.000020: sched_wakeup: comm=t7 pid=7 prio=1 success=1 target_cpu=000\n");
  EXPECT_EQ(thread_of(trace, 7).states.back().flags, StateChange::kWokenByInterrupt);
}

TEST(Tasks, AreBornNamedAndReplaced) {
  const frameowl::Run trace =
      read_text(line(5, 0, 0, "tracing_mark_write: B|5|start") +
                line(5, 0, 1, "task_newtask: pid=6 comm=main clone_flags=3d0f00 oom_score_adj=0") +
                line(6, 0, 2, "task_rename: pid=6 oldcomm=main newcomm=pool 1 oom_score_adj=0") +
                line(5, 0, 3, "sched_waking: comm=x pid=9 prio=120 target_cpu=000") +
                line(5, 0, 4, "sched_process_free: comm=pool 1 pid=6 prio=120") +
                line(5, 0, 5, "task_newtask: pid=6 comm=child clone_flags=1200011 oom_score_adj=0"));
  const Thread& first = thread_of(trace, 6);
  EXPECT_EQ(trace.strings[first.name], "pool 1");
  EXPECT_EQ(trace.processes[first.process].pid, 5);
  EXPECT_EQ(first.states.at(0).state, ThreadState::kRunnable);
  EXPECT_EQ(trace.process_name((&first + 1)->process), "child");
}

TEST(Binder, PairsTwoWayCallsOnly) {
  const auto send = [](int tid, int micros, int id, int reply, int flags) {
    return line(
        tid, 0, micros,
        fmt::format("binder_transaction: transaction={} dest_node=1 dest_proc=2 dest_thread=0 reply={} "
                    "flags={:#x} code=0x1",
                    id, reply, flags));
  };
  const frameowl::Run trace =
      read_text(send(5, 0, 1, 0, 0x10) + line(6, 0, 1, "binder_transaction_received: transaction=1") +
                send(5, 2, 9, 0, 0x11) + send(6, 3, 2, 1, 0) +
                line(5, 0, 4, "binder_transaction_received: transaction=2"));
  ASSERT_EQ(thread_of(trace, 5).binder_calls.size(), 1U);
  const BinderCall call = thread_of(trace, 5).binder_calls[0];
  EXPECT_EQ(call.waited, (Interval{at(0), at(4)}));
  EXPECT_EQ(trace.threads[call.server].tid, 6);
}

TEST(Counters, HaveTheModelsUnits) {
  struct Case {
    std::string_view event;
    CounterKind kind;
    int owner;
    std::string_view name;
    double value;
  };
  for (const Case& one : std::initializer_list<Case>{
           {"cpu_frequency: state=300000 cpu_id=4", CounterKind::kCpuFrequency, 4, "", 300000},
           {"cpu_frequency_limits: min=1 max=900 cpu_id=4", CounterKind::kCpuLimit, 4, "", 900},
           {"cpu_idle: state=4294967295 cpu_id=2", CounterKind::kCpuIdle, 2, "", -1},
           {"gpu_frequency: state=257000 gpu_id=0", CounterKind::kGpuFrequency, 0, "", 257000},
           {"gpu_frequency: gpu_freq=585000Khz gpu_id=0", CounterKind::kGpuFrequency, 0, "", 585000},
           {"gpu_mem_total: gpu_id=0 pid=5 size=4096", CounterKind::kGpuMemory, 5, "", 4096},
           {"thermal_temperature: thermal_zone=skin a id=3 temp_prev=1 temp=41500", CounterKind::kTemperature,
            0, "skin a", 41.5},
           {"cdev_update: type=thermal-cpufreq-0 target=3", CounterKind::kCooling, 0, "thermal-cpufreq-0", 3},
           {"oom_score_adj_update: pid=9 comm=a oom_score_adj=-800", CounterKind::kOomScore, 9, "", -800},
           {"rss_stat: mm_id=1 curr=1 member=1 size=8192B", CounterKind::kProcessMemory, 5, "anon", 8192},
           {"rss_stat: mm_id=1 curr=1 type=MM_SWAPENTS size=7B", CounterKind::kProcessMemory, 5, "swap", 7},
           {"tracing_mark_write: C|5|VSYNC-app|1", CounterKind::kApp, 5, "VSYNC-app", 1},
       }) {
    const frameowl::Run trace =
        read_text(line(6, 0, 0, "tracing_mark_write: B|5|x") + line(6, 0, 1, one.event));
    const Counter* counter = trace.find_counter(one.kind, one.owner, one.name);
    ASSERT_NE(counter, nullptr) << one.event;
    EXPECT_EQ(counter->value_at(at(1)), one.value) << one.event;
  }
}

TEST(KernelEvents, BecomeSlicesFencesAndKills) {
  const std::string fence = "driver=kgsl timeline=kgsl-3d0 app context=3 seqno=8";
  const frameowl::Run trace = read_text(
      line(5, 0, 0, "dma_fence_init: " + fence) + line(5, 0, 1, "dma_fence_wait_start: " + fence) +
      line(0, 0, 2, "dma_fence_signaled: " + fence) + line(5, 0, 3, "dma_fence_wait_end: " + fence) +
      line(5, 0, 4, "mm_vmscan_direct_reclaim_begin: order=0") +
      line(5, 0, 6, "mm_vmscan_direct_reclaim_end: nr_reclaimed=1") +
      line(5, 0, 7, "lowmemory_kill: a (b) (33), page cache 1kB (limit 2kB), free 3Kb") +
      line(5, 0, 8, "mark_victim: pid=34"));
  const Column<Slice>& slices = thread_of(trace, 5).slices;
  ASSERT_EQ(slices.size(), 2U);
  EXPECT_EQ(trace.strings[slices[0].name], kFenceWaitSlice);
  EXPECT_EQ(trace.strings[slices[1].name], kDirectReclaimSlice);
  EXPECT_EQ(slices[1].interval(), (Interval{at(4), at(6)}));
  EXPECT_EQ(trace.async_slices.at(0).end, at(2));
  EXPECT_EQ(trace.strings[trace.async_slices[0].track], "kgsl-3d0 app");
  EXPECT_EQ(trace.processes[trace.kernel_kills.at(0).victim].pid, 33);
  EXPECT_EQ(trace.processes[trace.kernel_kills.at(1).victim].pid, 34);
}

TEST(ProcessDump, NamesProcessesAndThreads) {
  const std::string event = line(51, 0, 0, "tracing_mark_write: E");
  for (const std::string& text : {
           "PROCESS DUMP\nUSER PID PPID VSZ RSS WCHAN PC S NAME COMM\n"
           "u10_a29 50 1 900 80 0 0 S com.example.long.name app_process64\n"
           "USER PID TID CMD\nu10_a29 50 51 Jit thread pool\n" +
               event,
           event + "USER PID PPID VSIZE RSS WCHAN PC NAME\n"
                   "u10_a29 50 1 900 80 ffffffff 00000000 S com.example.long.name\n"
                   "u10_a29 51 50 900 80 ffffffff 00000000 S Jit thread pool\n",
       }) {
    const frameowl::Run trace = read_text(text);
    const Thread& thread = thread_of(trace, 51);
    EXPECT_EQ(trace.strings[thread.name], "Jit thread pool");
    EXPECT_EQ(trace.process_name(thread.process), "com.example.long.name");
    EXPECT_EQ(trace.processes[thread.process].uid, 1'010'029);
  }
}

}  // namespace
}  // namespace frameowl::systrace
