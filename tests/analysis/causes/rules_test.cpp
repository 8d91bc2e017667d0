#include <gmock/gmock.h>

#include "tests/analysis/support/phone.h"

namespace frameowl::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

Incident first_incident(const Phone& phone) { return phone.analyze().app().incidents.at(0); }
std::string top_text(const Phone& phone) { return first_incident(phone).top().full_text().english(); }

std::vector<std::string> culprits_of(const Incident& incident) {
  std::vector<std::string> texts;
  texts.reserve(incident.breakdown.size());
  for (const Share& share : incident.breakdown) texts.push_back(share.culprit.text().english());
  return texts;
}

// A late frame whose RenderThread sleeps from 3 to 28 ms.
void draw_and_wait(Phone& phone) {
  phone.report(1, 0, 30, writer::kAppDeadlineMissed);
  phone.draw(1, 0, 2, 30);
  phone.run(phone.ui, 0, 2);
  phone.run(phone.render, 1, 3);
  phone.run(phone.render, 28.5, 30);
}

TEST(Sections, ThatShareAStepOfTheFrameworkAreEachACulpritAndInTheCallTree) {
  Phone phone;
  phone.run(phone.ui, 0, 300);
  phone.slice(phone.ui, 0, 300, "bindApplication");
  phone.slice(phone.ui, 0.5, 101, "initAds");
  phone.slice(phone.ui, 101, 201, "initMaps");
  phone.slice(phone.ui, 201, 299.5, "initStore");
  for (const int at : {210, 230}) phone.slice(phone.ui, at, at + 10, "open " + std::to_string(at));
  const Incident incident = first_incident(phone);
  EXPECT_THAT(culprits_of(incident), ElementsAre("initAds on the UI thread", "initMaps on the UI thread",
                                                 "initStore on the UI thread"));
  std::vector<std::string> tree;
  tree.reserve(incident.calls.size());
  for (const Call& call : incident.calls) {
    tree.push_back(fmt::format("{} {} {} {} {}", call.depth, call.name, call.count, to_ms(call.total),
                               to_ms(call.self)));
  }
  EXPECT_THAT(tree,
              ElementsAre("0 com.example.owl 1 300 0", "1 bindApplication 1 300 1", "2 initAds 1 100.5 100.5",
                          "2 initMaps 1 100 100", "2 initStore 1 98.5 78.5", "3 open 2 20 20"));
}

TEST(Sections, NameTheFrameworksWorkInsideThem) {
  Phone phone;
  phone.run(phone.ui, 0, 200);
  phone.slice(phone.ui, 0, 200, "activityStart");
  phone.slice(phone.ui, 1, 199, "showFeed");
  phone.slice(phone.ui, 2, 198, "inflate");
  EXPECT_EQ(top_text(phone), "inflate in showFeed on the UI thread");
}

TEST(Waits, ForALockAreItsOwnersMethodFileAndLine) {
  Phone phone;
  phone.run(phone.ui, 0, 10);
  phone.slice(phone.ui, 9, 191,
              "monitor contention with owner worker (102) at void a.Cache.save(int)(Cache.java:42) waiters=0 "
              "blocking "
              "from void a.Feed.bind()(Feed.kt:7)");
  phone.run(phone.worker, 0, 191);
  phone.run(phone.ui, 190, 200);
  EXPECT_EQ(top_text(phone),
            "the UI thread waiting for a lock held in a.Cache.save (Cache.java:42) (held by worker, mostly "
            "working, "
            "wanted in a.Feed.bind (Feed.kt:7))");
}

TEST(Waits, WhileTheRuntimeHasStoppedAllThreadsAreGarbageCollection) {
  Phone phone;
  phone.slice(phone.ui, 0, 200, "load");
  phone.run(phone.ui, 0, 10);
  phone.run(phone.worker, 5, 191);
  phone.slice(phone.worker, 9, 11, "Suspending mutator threads");
  phone.slice(phone.worker, 11, 189, "Mutator threads suspended for ScopedPause");
  phone.run(phone.ui, 190, 200);
  EXPECT_EQ(first_incident(phone).cause(), Cause::kGc);
  EXPECT_THAT(top_text(phone),
              HasSubstr("the UI thread paused for the garbage collector (stopped by worker"));
}

TEST(Waits, ThatSurfaceFlingerEndsThroughTheAppsBinderThreadAreForABuffer) {
  Phone phone;
  const writer::Task binder = phone.trace.thread(phone.ui, 103, "binder:100_1");
  draw_and_wait(phone);
  phone.run(binder, 0, 1);
  phone.run(phone.compositor, 26, 28);
  phone.wake(phone.compositor, 27, binder);
  phone.run(binder, 27.5, 28.5);
  phone.wake(binder, 28, phone.render);
  EXPECT_EQ(first_incident(phone).cause(), Cause::kBufferWait);
}

TEST(Waits, ForAThreadWithRenderThreadsNameKeepBothEndsAndTellThemApart) {
  Phone phone;
  const writer::Task driver = phone.trace.thread(phone.ui, 103, "RenderThread");
  draw_and_wait(phone);
  phone.slice(phone.render, 2.5, 29, "flush commands");
  phone.run(driver, 2, 28.5);
  phone.wake(driver, 28, phone.render);
  EXPECT_EQ(
      top_text(phone),
      "unmarked code on a helper of RenderThread, awaited by flush commands on RenderThread (thread 103)");
}

TEST(Waits, ForACpuWhenAllAreBusyNameTheTopThree) {
  for (const bool full : {true, false}) {
    Phone phone;
    writer::Task running = phone.ui;
    phone.trace.at(at_ms(0), 0, writer::idle_task()).switch_to(running);
    for (const auto& [at, name] : {std::pair(1, "first"), {80, "second"}, {130, "third"}, {170, "fourth"}}) {
      const writer::Task next = phone.trace.process(500 + at, name);
      phone.trace.at(at_ms(at), 0, running).switch_to(next, writer::Leaves::kPreempted);
      running = next;
    }
    phone.trace.at(at_ms(190), 0, running).switch_to(phone.ui);
    phone.trace.at(at_ms(200), 0, phone.ui).switch_to(writer::idle_task());
    phone.trace.at(at_ms(0), 1, writer::idle_task()).switch_to(phone.server);
    phone.trace.at(at_ms(full ? 200 : 20), 1, phone.server).switch_to(writer::idle_task());
    EXPECT_EQ(top_text(phone),
              full ? "the UI thread waiting while all CPUs were busy (in its place ran first 79.0 ms, "
                     "second 50.0 ms and third 40.0 ms)"
                   : "the UI thread waiting for a CPU used by first (preempted by first on CPU 0)");
  }
}

TEST(WithoutScheduling, ALongQueueBufferIsAWaitForTheGpu) {
  Phone phone;
  phone.report(1, 0, 30, writer::kAppDeadlineMissed);
  phone.draw(1, 0, 2, 30);
  phone.slice(phone.render, 4, 29, "queueBuffer");
  EXPECT_EQ(first_incident(phone).cause(), Cause::kGpu);
}

TEST(WithoutScheduling, ADrawThatWaitsForTheFrameBeforeBelongsToThatIncident) {
  Phone phone;
  phone.vsyncs(0, 10, 8);
  phone.draw(1, 0.25, 2, 26);
  phone.slice(phone.render, 3, 25, "linkProgram");
  phone.draw(2, 10.25, 26.5, 28);
  phone.slice(phone.ui, 11, 26.4, "draw");
  const App app = phone.analyze().app();
  ASSERT_EQ(app.incidents.size(), 1U);
  EXPECT_EQ(app.incidents[0].cause(), Cause::kShaderCompile);
  EXPECT_EQ(app.incidents[0].frames, 2U);
}

TEST(LittleCores, AreSlowAtTheSameFrequencyAndAlsoWhereTypicalFramesRunThere) {
  for (const std::uint32_t usual_cpu : {0U, 1U}) {
    Phone phone;
    phone.trace.at(at_ms(0), 0, writer::idle_task()).cpu_frequency(0, 1'800'000);
    phone.trace.at(at_ms(0), 0, writer::idle_task()).cpu_frequency(1, 2'400'000);
    phone.trace.at(at_ms(0.1), 0, writer::idle_task()).cpu_frequency(1, 1'900'000);
    for (int frame = 1; frame <= 9; ++frame) {
      const bool late = frame > 6;
      const double from = frame * 30;
      const double end = from + (late ? 13 : 6);
      phone.draw(frame, from, from + 1, end);
      phone.report(frame, from, end, late ? writer::kAppDeadlineMissed : writer::kNoJank);
      phone.trace.at(at_ms(from), late ? 0 : usual_cpu, writer::idle_task()).switch_to(phone.render);
      phone.trace.at(at_ms(end), late ? 0 : usual_cpu, phone.render).switch_to(writer::idle_task());
    }
    EXPECT_THAT(top_text(phone), HasSubstr("RenderThread on a slow little core")) << usual_cpu;
  }
}

TEST(AClockThatStaysLow, UnderFullLoadIsTheCauseWithoutAnyTypicalFrame) {
  for (const auto& [khz, cause] : {std::pair(600'000, Cause::kSlowCpu), {1'800'000, Cause::kUiWork}}) {
    Phone phone;
    phone.trace.at(at_ms(0), 4, writer::idle_task()).cpu_frequency(4, 2'400'000);
    phone.trace.at(at_ms(1), 4, writer::idle_task()).cpu_frequency(4, khz);
    phone.run(phone.ui, 2, 200);
    EXPECT_EQ(first_incident(phone).cause(), cause) << khz;
  }
}

TEST(StackSamples, TurnUnmarkedCodeIntoTheFunctionsThatRan) {
  Phone phone;
  phone.run(phone.ui, 0, 200);
  writer::Profiles profiler = phone.trace.profiles();
  const writer::StackFrame loop = {"android.os.Looper.loop", "/system/framework/boot.oat"};
  for (int sample = 0; sample < 20; ++sample) {
    const writer::StackFrame own = {sample < 14 ? "a.Feed.parse" : "a.Feed.sort", "/data/app/a/base.odex"};
    writer::CallStack stack = {loop, own};
    if (sample < 14) stack.push_back({"memcpy", "/apex/libc.so"});
    profiler.sample(at_ms(5 + sample * 10), phone.ui, stack);
  }
  const Incident incident = first_incident(phone);
  EXPECT_THAT(culprits_of(incident),
              ElementsAre("memcpy in a.Feed.parse on the UI thread", "a.Feed.sort on the UI thread"));
  EXPECT_EQ(incident.top().lost, 140 * kMillisecond);
  EXPECT_THAT(incident.top().stack, ElementsAre(loop.function, "a.Feed.parse", "memcpy"));
  EXPECT_EQ(incident.calls.back().name, "a.Feed.sort");
  EXPECT_EQ(incident.calls.back().count, 6U);
}

TEST(AWaitThatAnotherProcessEnds, IsNotCalledATimedSleep) {
  Phone phone;
  const writer::Task driver = phone.trace.process(400, "irq/214-host", 0);
  phone.draw(7, 0, 30, 31);
  phone.slice(phone.ui, 1, 29, "checkNetwork");
  phone.run(phone.ui, 0, 2);
  phone.run(driver, 27.9, 28.1);
  phone.wake(driver, 28, phone.ui);
  phone.run(phone.ui, 28.05, 30);
  phone.report(7, 0, 31, writer::kAppDeadlineMissed, writer::Present::kLate);
  const Analyzed result = phone.analyze();
  const Culprit& culprit = result.app().incidents.at(0).top().culprit;
  EXPECT_EQ(culprit.cause, Cause::kSleep);
  EXPECT_THAT(culprit.usual_fix().english(), testing::HasSubstr("No timer ended this wait"));
}

TEST(Leashes, KeepTheirRowsButTheIncidentIsTheDrawingApps) {
  Phone phone;
  phone.draw(7, 0, 25, 26);
  phone.run(phone.ui, 0, 25);
  phone.report(7, 0, 26, writer::kBufferStuffing);
  phone.timeline.surface_frame({phone.system_server.pid, 7, between_ms(0, 10), between_ms(0, 25),
                                writer::Present::kLate, writer::kAppDeadlineMissed,
                                "TX - Surface(name=Task=1)/@0x5 - animation-leash", 100'007});
  const std::vector<App> apps = phone.analyze().analysis.apps;
  EXPECT_EQ(apps.at(0).incidents.at(0).cause(), Cause::kUiWork);
  EXPECT_EQ(apps.at(1).frames.at(0).verdict, Verdict::kLate);
  EXPECT_TRUE(apps.at(1).incidents.empty());
  EXPECT_THAT(apps.at(1).notes.at(0).english(), testing::HasSubstr("window animations"));
}

}  // namespace
}  // namespace frameowl::test
