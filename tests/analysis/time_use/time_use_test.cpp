#include "analysis/result/time_use.h"

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "catalog/language.h"
#include "output/analysis/analysis_views.h"
#include "tests/analysis/support/phone.h"

namespace frameowl::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

Analyzed analyze_owl(const Phone& phone, AnalysisOptions options = {}) {
  options.app = "com.example.owl";
  return phone.analyze(options);
}

// As "ID: observation", of those that stand out.
std::vector<std::string> standing_out(const Analyzed& result) {
  std::vector<std::string> lines;
  for (const Finding& finding : result.analysis.findings) {
    if (finding.stands_out) lines.push_back(finding.id + ": " + finding.observation.english());
  }
  return lines;
}

double finding_count(const Analyzed& result, std::string_view id) {
  const Measured count = std::ranges::find(result.app().finding_counts, id, &NamedValue::name)->value;
  return count ? *count : -1;
}

// The UI thread runs for 1 ms, sleeps in a call to system_server, and runs for 1 ms more.
void call_server(Phone& phone, double from, double asleep, bool with_events) {
  const double answered = from + 1 + asleep;
  phone.run(phone.ui, from, from + 1);
  phone.wake(phone.ui, from + 0.99, phone.server);
  phone.run(phone.server, from + 1, answered);
  phone.wake(phone.server, answered - 0.01, phone.ui);
  phone.run(phone.ui, answered, answered + 1);
  if (!with_events) return;
  const auto id = static_cast<std::int32_t>(2 * from + 1);
  phone.trace.at(at_ms(from + 0.98), 4, phone.ui).binder_send(id, phone.server);
  phone.trace.at(at_ms(from + 1.01), 9, phone.server).binder_receive(id);
  phone.slice(phone.server, from + 1.1, answered - 0.1, "AIDL::java::IPower::isOn::server");
  phone.trace.at(at_ms(answered - 0.02), 9, phone.server)
      .binder_send(id + 1, phone.ui, writer::BinderLeg::kReply);
  phone.trace.at(at_ms(answered + 0.02), 4, phone.ui).binder_receive(id + 1);
}

TEST(Sections, AreOneForANameWhateverItsNumberOrThread) {
  Phone phone;
  for (int call = 0; call < 10; ++call)
    phone.slice(phone.ui, call * 20, call * 21 + 1, fmt::format("load#{}", call));
  phone.slice(phone.worker, 0, 100, "load#77");
  phone.slice(phone.worker, 200, 201, "Contending for pthread mutex");
  const Analyzed result = analyze_owl(phone);
  ASSERT_EQ(result.app().time_use->sections.size(), 1U);
  const Section& load = result.app().time_use->sections[0];
  EXPECT_EQ(std::tuple(load.name, load.thread, load.threads, load.calls.size()),
            std::tuple("load#N", "worker", 2U, 11U));
  EXPECT_EQ(std::tuple(to_ms(load.total), to_ms(load.on_main_thread), to_ms(load.p50), to_ms(load.p95)),
            std::tuple(155, 55, 6, 55));
  EXPECT_EQ(load.longest.span, between_ms(0, 100));
  EXPECT_FALSE(load.states);
  EXPECT_EQ(result.app().time_use->cpu_ms.reason(), "no-scheduling-data");
  EXPECT_EQ(result.app().time_use->lock_wait_ms.reason(), "source-not-recorded");
}

TEST(Sections, CountACallInsideItselfOnceAndSelfTimeWithoutChildren) {
  Phone phone;
  phone.slice(phone.ui, 0, 50, "walk");
  phone.slice(phone.ui, 10, 40, "walk");
  phone.slice(phone.ui, 20, 25, "leaf");
  phone.trace.at(at_ms(60), 4, phone.ui).begin("never ends");
  const Analyzed result = analyze_owl(phone);
  const TimeUse& use = *result.app().time_use;
  ASSERT_EQ(use.sections.size(), 2U);
  EXPECT_THAT(use.sections[0].calls, ElementsAre(50 * kMillisecond));
  EXPECT_EQ(to_ms(use.sections[0].self), 45);
  EXPECT_EQ(*use.main_thread_sections_ms, 50);
}

TEST(Sections, HoldNoMoreThanTheWindow) {
  Phone phone;
  phone.slice(phone.ui, 0, 1000, "outer");
  phone.slice(phone.ui, 10, 20, "before");
  phone.slice(phone.ui, 90, 110, "across");
  const Analyzed result = analyze_owl(phone, {.from = 100 * kMillisecond, .to = 300 * kMillisecond});
  const std::vector<Section>& sections = result.app().time_use->sections;
  ASSERT_EQ(sections.size(), 2U);
  EXPECT_EQ(std::tuple(to_ms(sections[0].total), to_ms(sections[0].self), to_ms(sections[1].total)),
            std::tuple(200, 190, 10));
}

TEST(Sections, OfTheFrameworkAreListedOnlyWhereTheyHoldTheAppsWork) {
  Phone phone;
  phone.draw(1, 0, 30, 40);
  phone.slice(phone.ui, 1, 20, "inflate");
  phone.slice(phone.ui, 2, 10, "FancyView");
  phone.slice(phone.ui, 3, 5, "loadFont");
  phone.slice(phone.render, 31, 39, "some driver step");
  const Analyzed result = analyze_owl(phone);
  std::vector<std::pair<std::string, bool>> listed;
  for (const Section& section : result.app().time_use->sections)
    listed.emplace_back(section.name, section.is_own);
  EXPECT_THAT(listed, ElementsAre(std::pair("inflate", false), std::pair("FancyView", false),
                                  std::pair("loadFont", true)));
}

TEST(StandingOut, ASectionLeadsTheSummaryWithWhatItWaitedFor) {
  Phone phone;
  for (int call = 0; call < 200; ++call) {
    call_server(phone, call * 16, 4, /*with_events=*/false);
    phone.slice(phone.ui, call * 16 + 0.25, call * 16 + 5.75, "refresh");
    phone.slice(phone.ui, call * 16 + 0.5, call * 16 + 5.5, "checkPower");
  }
  const Analyzed result = analyze_owl(phone);
  EXPECT_THAT(standing_out(result),
              ElementsAre("costly-section: checkPower: 200 calls, 1,000 ms on the UI thread, 798 of them "
                          "asleep. Most of its waiting is for binder calls to system_server."));
  EXPECT_EQ(finding_count(result, "costly-section"), 1);
  EXPECT_EQ(finding_count(result, "busy-thread"), 0);
  EXPECT_EQ(finding_count(result, "binder-calls"), -1);

  const std::string text = analysis_text(result.trace, result.analysis, "owl", false);
  EXPECT_LT(text.find("checkPower: 200 calls"), text.find("Where the time went"));
  EXPECT_THAT(text, HasSubstr("1,100      100    200     5.5  refresh (UI thread)"));
  EXPECT_THAT(analysis_json(result.trace, result.analysis, "owl"), HasSubstr("\"self_ms\": 100,"));
  const catalog::WritingIn chinese(catalog::Language::kChinese);
  EXPECT_THAT(analysis_text(result.trace, result.analysis, "owl", false), HasSubstr("798 ms 在休眠"));
}

TEST(StandingOut, AWorkerThatOnlyWaitsDoesNot) {
  Phone phone;
  phone.run(phone.worker, 0, 1);
  phone.slice(phone.worker, 0.5, 2000.5, "takeTask");
  phone.run(phone.worker, 2000, 2001);
  EXPECT_THAT(standing_out(analyze_owl(phone)), IsEmpty());
}

TEST(Waits, BinderCallsAreByServerAndMethod) {
  Phone phone;
  for (int call = 0; call < 50; ++call) call_server(phone, call * 16, 4, /*with_events=*/true);
  const Analyzed result = analyze_owl(phone);
  EXPECT_EQ(*result.app().time_use->binder_calls, 50);
  EXPECT_THAT(standing_out(result),
              ElementsAre("binder-calls: The UI thread waited 202 ms for system_server in binder calls; the "
                          "app made 50 calls to it, mostly IPower::isOn."));
}

TEST(Waits, LocksAreByTheCodeThatHeldThem) {
  Phone phone;
  const auto wait = [&](const writer::Task& thread, double from, double to, int tid, int line) {
    phone.slice(
        thread, from, to,
        fmt::format("monitor contention with owner saver-{0} ({0}) at void a.Cache.save(int)(Cache.java:{1}) "
                    "waiters=0 blocking from int a.Cache.get()(Cache.java:9)",
                    tid, line));
    phone.slice(thread, from + 1, to - 1,
                fmt::format("Lock contention on a monitor lock (owner tid: {})", tid));
  };
  wait(phone.ui, 0, 60, 110, 42);
  wait(phone.worker, 0, 30, 111, 42);
  wait(phone.worker, 100, 110, 111, 50);
  const Analyzed result = analyze_owl(phone);
  const TimeUse& use = *result.app().time_use;
  EXPECT_EQ(std::tuple(*use.lock_waits, *use.lock_wait_ms, use.locks.size(), use.locks[0].party),
            std::tuple(3, 100, 2U, "saver-*"));
  EXPECT_THAT(standing_out(result),
              ElementsAre("lock-contention: Threads waited 2 times for a lock held by a.Cache.save "
                          "(Cache.java:42), 90 ms in all, 60 of them on the UI thread."));
}

TEST(Waits, CollectionsStandOutWhenTheyTakeMuchOfTheTime) {
  const auto with = [](double length) {
    Phone phone;
    const writer::Task collector = phone.trace.thread(phone.ui, 103, "HeapTaskDaemon");
    for (int run = 0; run < 6; ++run) {
      phone.slice(collector, run * 500, run * 500 + length, "Background concurrent copying GC");
      phone.slice(collector, run * 500 + 1, run * 500 + 2, "CopyingPhase");
    }
    return analyze_owl(phone);
  };
  EXPECT_THAT(standing_out(with(100)),
              ElementsAre("frequent-gc: Garbage was collected 6 times in 2.6 s, for 600 ms in all."));
  const Analyzed mild = with(5);
  EXPECT_THAT(standing_out(mild), IsEmpty());
  EXPECT_EQ(*mild.app().time_use->gc_ms, 30);
  EXPECT_THAT(mild.app().time_use->sections, IsEmpty());
}

TEST(Waits, ForStorageCountOnlyOnTheMainThread) {
  Phone phone;
  for (const writer::Task& thread : {phone.ui, phone.worker}) {
    phone.run(thread, 0, 2, writer::Leaves::kBlocked);
    phone.trace.at(at_ms(72), 0, writer::idle_task()).blocked_reason(thread, "folio_wait_bit", true);
    phone.run(thread, 72, 74);
    phone.slice(thread, 1, 73, "readPrefs");
  }
  EXPECT_THAT(standing_out(analyze_owl(phone)),
              ElementsAre("main-thread-io: The UI thread waited 70 ms for storage, mostly in readPrefs."));
}

TEST(Threads, OfAPoolAreOneRow) {
  Phone phone;
  phone.run(phone.ui, 0, 5);
  for (int index = 0; index < 3; ++index) {
    const writer::Task thread =
        phone.trace.thread(phone.ui, 103 + index, fmt::format("pool-1-thread-{}", index));
    phone.run(thread, 10, 20);
    phone.run(thread, 30, 40);
  }
  const Analyzed result = analyze_owl(phone);
  const TimeUse& use = *result.app().time_use;
  ASSERT_EQ(use.threads.size(), 2U);
  EXPECT_EQ(std::tuple(use.threads[0].name, use.threads[0].threads, to_ms(use.threads[0].running)),
            std::tuple("pool-*-thread-*", 3U, 60));
  EXPECT_EQ(std::tuple(*use.cpu_ms, *use.main_thread_cpu_ms, *use.active_threads, *use.wakeups),
            std::tuple(65, 5, 4, 3));
}

TEST(Threads, ThatKeepWakingStandOutUnlessTheAppDraws) {
  const auto with = [](double period, bool draws) {
    Phone phone;
    for (int wake = 0; wake * period <= 12'000; ++wake) {
      phone.run(phone.worker, wake * period, wake * period + 1);
      if (draws) phone.run(phone.render, wake * period, wake * period + 1);
    }
    return standing_out(analyze_owl(phone));
  };
  EXPECT_THAT(
      with(200, false),
      ElementsAre(HasSubstr("Thread \"worker\" of com.example.owl woke 60 times in 12.0 s, 5.0 a second")));
  EXPECT_THAT(with(200, true), IsEmpty());
  EXPECT_THAT(with(1000, false), IsEmpty());
}

TEST(WakeLocks, AnIdleAppIsToldWhatToRecordAndThenTheLockIsNamed) {
  const auto notes_of = [](const Analyzed& result) { return say_sentences(result.app().notes).english(); };
  for (const bool on_a_track : {false, true}) {
    Phone phone;
    phone.run(phone.ui, 0, 2);
    phone.run(phone.ui, 8000, 8001);
    EXPECT_THAT(notes_of(analyze_owl(phone)), HasSubstr("wake lock"));
    writer::KernelEvents events = phone.trace.at(at_ms(1), 4, phone.ui);
    on_a_track ? events.track_begin("WakeLocks", "owl:sync", 7)
               : events.async_begin("WakeLock (owl:sync)", 0);
    const Analyzed result = analyze_owl(phone);
    EXPECT_THAT(standing_out(result), ElementsAre("long-wake-lock: The wake lock \"owl:sync\" was held for "
                                                  "8.0 s. It had not been released when the trace ended."));
    EXPECT_THAT(notes_of(result), Not(HasSubstr("wake lock")));
  }
}

}  // namespace
}  // namespace frameowl::test
