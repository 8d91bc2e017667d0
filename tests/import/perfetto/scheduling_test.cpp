#include "tests/import/perfetto/support.h"

namespace frameowl::perfetto::writer {
namespace {

// Each test runs on plain and on compact scheduling events.
class Scheduling : public testing::TestWithParam<bool> {
 protected:
  Scheduling() {
    for (const std::uint32_t cpu : {0, 1}) out.at(1 + cpu, cpu, idle).switch_to(idle);
  }

  TraceWriter out{{.compact_sched = GetParam()}};
  const Task idle = idle_task();
  const Task ui = out.process(100, "app", 10001, 1);
  const Task render = out.thread(ui, 101, "RenderThread", 1);
};
INSTANTIATE_TEST_SUITE_P(Compact, Scheduling, testing::Bool());

TEST_P(Scheduling, SwitchesGiveStatesAndRuns) {
  out.at(10, 0, idle).switch_to(ui);
  out.at(20, 0, ui).switch_to(render, Leaves::kPreempted);
  out.at(30, 1, idle).switch_to(ui);
  out.at(40, 0, render).switch_to(idle, Leaves::kBlocked);
  out.at(50, 1, ui).switch_to(idle);
  const frameowl::Run trace = read(out);
  EXPECT_EQ(states(trace, 100),
            (Lines{"10 running on 0", "20 runnable preempted", "30 running on 1", "50 sleeping"}));
  EXPECT_EQ(states(trace, 101), (Lines{"20 running on 0", "40 blocked"}));
  EXPECT_EQ(runs(trace, 0), (Lines{"1 0", "10 100", "20 101", "40 0"}));
  EXPECT_EQ(trace.sched_span, (Interval{1, 50}));
  EXPECT_FALSE(trace.has_wakeups);
  EXPECT_FALSE(trace.has_blocked_reasons);
}

TEST_P(Scheduling, TheWakerIsTheRunningThreadUnlessItWasInterrupted) {
  out.at(10, 0, idle).switch_to(ui);
  Nanos time = 20;
  for (const Context context : {Context::kThread, Context::kHardInterrupt, Context::kSoftInterrupt}) {
    out.at(time++, 0, ui).wake(render, 1, context);
    out.at(time++, 1, idle).switch_to(render);
    out.at(time++, 1, render).switch_to(idle);
  }
  const frameowl::Run trace = read(out);
  EXPECT_EQ(states(trace, 101), (Lines{"20 runnable by 100", "21 running on 1", "22 sleeping",
                                       "23 runnable by interrupt", "24 running on 1", "25 sleeping",
                                       "26 runnable by interrupt", "27 running on 1", "28 sleeping"}));
  EXPECT_TRUE(trace.has_wakeups);
}

TEST_P(Scheduling, WakingARunningOrRunnableThreadChangesNothing) {
  out.at(10, 0, idle).switch_to(ui);
  out.at(20, 0, ui).wake(render);
  out.at(30, 0, ui).wake(render);
  out.at(40, 1, idle).switch_to(render);
  out.at(50, 0, ui).wake(render);
  EXPECT_EQ(states(read(out), 101), (Lines{"20 runnable by 100", "40 running on 1"}));
}

TEST_P(Scheduling, WakeupCountsOnlyWhereThereIsNoWaking) {
  out.at(10, 0, idle).switch_to(ui);
  out.at(30, 0, ui).wakeup(render);
  EXPECT_EQ(states(read(out), 101), Lines{"30 runnable by 100"});
  out.at(20, 0, ui).wake(render);
  EXPECT_EQ(states(read(out), 101), Lines{"20 runnable by 100"});
}

TEST_P(Scheduling, ANewTaskIsNoSignOfWakeupEvents) {
  out.at(10, 0, idle).switch_to(ui);
  out.at(20, 0, ui).new_task({102, 100, "app"});
  EXPECT_FALSE(read(out).has_wakeups);
  out.at(30, 0, ui).wakeup(render);
  const frameowl::Run trace = read(out);
  EXPECT_EQ(states(trace, 101), Lines{"30 runnable by 100"});
  EXPECT_EQ(states(trace, 102), Lines{"20 runnable by 100"});
}

TEST_P(Scheduling, ABlockedReasonNamesTheWaitThatItEnds) {
  out.at(10, 0, idle).switch_to(ui);
  out.at(20, 0, ui).switch_to(idle, Leaves::kBlocked);
  out.at(30, 1, idle).wake(ui, 0, Context::kHardInterrupt);
  out.at(31, 1, idle).blocked_reason(ui, "folio_wait_bit", true);
  out.at(40, 0, idle).switch_to(ui);
  out.at(50, 0, ui).switch_to(idle, Leaves::kBlocked);
  out.at(60, 0, idle).blocked_reason(ui, "rwsem_down", false);
  const frameowl::Run trace = read(out);
  EXPECT_EQ(states(trace, 100),
            (Lines{"10 running on 0", "20 blocked in folio_wait_bit io", "30 runnable by interrupt",
                   "40 running on 0", "50 blocked in rwsem_down"}));
  EXPECT_TRUE(trace.has_blocked_reasons);
}

TEST_P(Scheduling, StateBitsOfOldAndNewKernels) {
  const std::vector<std::pair<std::int64_t, std::string>> cases = {{0, "runnable preempted"},
                                                                   {0x100, "runnable preempted"},
                                                                   {0x800, "runnable preempted"},
                                                                   {0x1000, "runnable preempted"},
                                                                   {0x80, "sleeping"},
                                                                   {0x402, "sleeping"},
                                                                   {0x82, "blocked"},
                                                                   {0x10, "dead"},
                                                                   {0x20, "dead"}};
  Lines expected;
  Nanos time = 10;
  for (const auto& [bits, state] : cases) {
    expected.push_back(std::to_string(time) + " running on 0");
    out.at(time++, 0, idle).switch_to(ui);
    expected.push_back(std::to_string(time) + " " + state);
    out.at(time++, 0, ui).switch_to(idle, static_cast<Leaves>(bits));
  }
  EXPECT_EQ(states(read(out), 100), expected);
}

TEST_P(Scheduling, NewTasksJoinTheirProcessAndKeepTheirLastName) {
  const Task worker = {102, 100, "app"};
  out.at(10, 0, idle).switch_to(ui);
  out.at(20, 0, ui).new_task(worker);
  out.at(21, 0, ui).new_task({200, 200, "app"});
  out.at(30, 1, idle).switch_to(worker);
  out.at(40, 1, worker).rename("Loader");
  const frameowl::Run trace = read(out);
  EXPECT_EQ(threads(trace),
            (Lines{"100 app in 100", "101 RenderThread in 100", "102 Loader in 100", "200 app in 200"}));
  EXPECT_EQ(states(trace, 102), (Lines{"20 runnable by 100", "30 running on 1"}));
}

TEST_P(Scheduling, AThreadThatGetsAnEarlierNameBackHasThatName) {
  const Task renamed = {101, 100, "Busy"};
  out.at(10, 0, idle).switch_to(render);
  out.at(11, 0, render).switch_to(idle);
  out.at(20, 1, idle).switch_to(renamed);
  out.at(21, 1, renamed).switch_to(idle);
  out.at(30, 0, idle).switch_to(render);
  EXPECT_EQ(threads(read(out)), (Lines{"100  in 100", "101 RenderThread in 100"}));
}

TEST_P(Scheduling, AReusedTidIsAnotherThread) {
  const Task other = out.process(200, "other", 10002, 1);
  const Task reborn = {101, 200, "other"};
  out.at(10, 0, idle).switch_to(render);
  out.at(15, 0, render).begin("never ends");
  out.at(20, 0, render).switch_to(other, Leaves::kDead);
  out.at(30, 0, other).free_task(render);
  out.at(40, 0, other).new_task(reborn);
  out.at(50, 1, idle).switch_to(reborn);
  out.slice(reborn, {60, 70}, "second life", 1);
  const frameowl::Run trace = read(out);
  EXPECT_EQ(threads(trace),
            (Lines{"100  in 100", "101 RenderThread in 100", "101 other in 200", "200 other in 200"}));
  EXPECT_EQ(slices(trace, 101, 0), Lines{"never ends 15-"});
  EXPECT_EQ(slices(trace, 101, 1), Lines{"second life 60-70"});
  EXPECT_EQ(states(trace, 101, 0), (Lines{"10 running on 0", "20 dead"}));
  EXPECT_EQ(states(trace, 101, 1), (Lines{"40 runnable by 200", "50 running on 1"}));
}

TEST_P(Scheduling, AReusedTidMayHaveTheSameNameAndProcessAgain) {
  const Task pooled = {102, 100, "Pool"};
  for (const Nanos start : {10, 50}) {
    out.at(start, 0, idle).switch_to(pooled);
    out.slice(pooled, {start + 1, start + 2}, "job");
    out.at(start + 3, 0, pooled).switch_to(idle, Leaves::kDead);
    out.at(start + 4, 0, idle).free_task(pooled);
  }
  EXPECT_EQ(threads(read(out)),
            (Lines{"100  in 100", "101 RenderThread in 100", "102 Pool in 100", "102 Pool in 100"}));
}

TEST_P(Scheduling, AReusedPidIsAnotherProcess) {
  const Task zygote = out.process(50, "zygote64", 0, 1);
  out.slice(ui, {10, 20}, "first");
  out.at(30, 0, zygote).free_task(ui);
  out.at(40, 0, zygote).new_task({100, 100, "main"});
  out.process(100, "<pre-initialized>", 0, 45);
  const Task second = out.process(100, "second", 10002, 50);
  out.slice(second, {60, 70}, "second");
  const frameowl::Run trace = read(out);
  EXPECT_EQ(processes(trace), (Lines{"100 app 10001", "100 second 10002", "50 zygote64 0"}));
  EXPECT_EQ(trace.process_name(thread_of(trace, 100, 1).process), "second");
  EXPECT_EQ(slices(trace, 100, 1), Lines{"second 60-70"});
}

TEST_P(Scheduling, ARunThatLostEventsInterruptIsUnknown) {
  out.at(10, 0, idle).switch_to(ui);
  out.at(90, 0, idle).lost_events();
  out.at(100, 0, render).switch_to(idle);
  out.at(110, 0, idle).switch_to(ui);
  const frameowl::Run trace = read(out);
  EXPECT_EQ(states(trace, 100), (Lines{"10 unknown", "110 running on 0"}));
  EXPECT_EQ(losses(trace), Lines{"kernel x0 10-100"});
}

}  // namespace
}  // namespace frameowl::perfetto::writer
