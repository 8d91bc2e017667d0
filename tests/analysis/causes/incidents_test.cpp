#include <gmock/gmock.h>

#include "tests/analysis/support/phone.h"

namespace frameowl::test {
namespace {

using testing::HasSubstr;

// The UI thread handles "load" from 0 to 200 ms, and is off its CPU from 10 to 190.
Phone& wait_in_load(Phone& phone, writer::Leaves leaves = writer::Leaves::kSleeping) {
  phone.slice(phone.ui, 0, 200, "load");
  phone.run(phone.ui, 0, 10, leaves);
  phone.run(phone.ui, 190, 200);
  return phone;
}

Share top_of(const Phone& phone) { return phone.analyze().app().incidents.at(0).top(); }

TEST(Incidents, AStallNeedsNoFrameAndItsBreakdownAddsUp) {
  Phone phone;
  wait_in_load(phone).wake(writer::idle_task(), 190, phone.ui);
  const Incident incident = phone.analyze().app().incidents.at(0);
  EXPECT_EQ(incident.kind, Incident::Kind::kStall);
  EXPECT_EQ(incident.span, between_ms(0, 200));
  EXPECT_EQ(incident.lost, 200 * kMillisecond);
  ASSERT_EQ(incident.breakdown.size(), 2U);
  EXPECT_EQ(incident.breakdown[0].culprit.cause, Cause::kSleep);
  EXPECT_EQ(incident.breakdown[0].culprit.text().english(), "load on the UI thread");
  EXPECT_EQ(incident.breakdown[0].lost, 180 * kMillisecond);
  EXPECT_EQ(incident.breakdown[1].culprit.cause, Cause::kUiWork);
}

TEST(Incidents, ALoopThatWaitsForAMessageIsNoStall) {
  Phone phone;
  phone.slice(phone.ui, 0, 900, "android.os.Looper.loopOnce");
  phone.slice(phone.ui, 1, 600, "android.os.MessageQueue.nativePollOnce");
  phone.slice(phone.ui, 601, 899, "load");
  const Analyzed found = phone.analyze({.app = "owl"});
  ASSERT_EQ(found.app().incidents.size(), 1U);
  EXPECT_EQ(found.app().incidents[0].span, between_ms(600, 900));
}

TEST(Incidents, ASleepThatADrawFrameSpansExactlyIsItsWork) {
  const auto cause_with_drawing_until = [](double end) {
    Phone phone;
    phone.run(phone.render, 9.9, end);
    phone.slice(phone.render, 9.9, end, "DrawFrame");
    return top_of(wait_in_load(phone)).culprit.cause;
  };
  EXPECT_EQ(cause_with_drawing_until(189.9), Cause::kRenderWork);
  EXPECT_EQ(cause_with_drawing_until(150), Cause::kSleep);
}

TEST(Incidents, ABinderCallIsToldByItsWakerAndNamesTheServersWork) {
  Phone phone;
  phone.run(phone.server, 10, 191);
  phone.slice(phone.server, 11, 189, "getPackageInfo");
  wait_in_load(phone).wake(phone.server, 189.75, phone.ui);
  EXPECT_EQ(top_of(phone).culprit.cause, Cause::kBinder);
  EXPECT_EQ(top_of(phone).full_text().english(),
            "load on the UI thread, calling system_server (served by binder:200_1 in getPackageInfo, mostly "
            "working)");
}

TEST(Incidents, ALockNamesItsOwner) {
  Phone phone;
  phone.slice(phone.ui, 9, 191,
              "monitor contention with owner worker (102) waiters=0 blocking from void A.b()(A.kt:7)");
  phone.run(phone.worker, 0, 191);
  phone.slice(phone.worker, 1, 190, "saveAll");
  wait_in_load(phone);
  EXPECT_EQ(top_of(phone).culprit.cause, Cause::kLock);
  EXPECT_THAT(top_of(phone).detail().english(), HasSubstr("held by worker in saveAll"));
}

TEST(Incidents, AWaitForAWorkerIsFollowedToWhatThatWaitedFor) {
  Phone phone;
  phone.slice(phone.worker, 5, 190, "readFile");
  phone.run(phone.worker, 0, 20, writer::Leaves::kBlocked);
  phone.trace.at(at_ms(180), 0, writer::idle_task()).blocked_reason(phone.worker, "f2fs_read", true);
  phone.run(phone.worker, 180, 191);
  wait_in_load(phone).wake(phone.worker, 189.75, phone.ui);
  EXPECT_EQ(top_of(phone).culprit.cause, Cause::kIo);
  EXPECT_EQ(top_of(phone).full_text().english(),
            "readFile on worker, awaited by load on the UI thread (blocked in the kernel's f2fs_read)");
}

TEST(Incidents, AWaitInTheKernelIsALockOnlyIfItsWakerCanHaveHeldOne) {
  for (const auto& [waker, cause] : {std::pair("holder", Cause::kLock), {"rcuop/1", Cause::kUnknown}}) {
    Phone phone;
    const writer::Task task = phone.trace.process(40, waker);
    phone.run(task, 180, 191);
    wait_in_load(phone, writer::Leaves::kBlocked).wake(task, 189.75, phone.ui);
    EXPECT_EQ(top_of(phone).culprit.cause, cause) << waker;
  }
}

TEST(Incidents, TheCulpritIsTheInnermostSliceWithMostOfTheTime) {
  Phone phone;
  phone.run(phone.ui, 0, 200);
  phone.slice(phone.ui, 0, 200, "onClick");
  phone.slice(phone.ui, 10, 180, "parse");
  phone.slice(phone.ui, 20, 60, "readToken");
  EXPECT_EQ(top_of(phone).culprit.text().english(), "parse in onClick on the UI thread");
  EXPECT_EQ(top_of(phone).lost, 170 * kMillisecond);
}

TEST(Incidents, ASliceThatNeverEndsIsNoStall) {
  Phone phone;
  phone.trace.at(at_ms(0), 4, phone.ui).begin("load");
  phone.run(phone.ui, 0, 10);
  phone.run(phone.ui, 500, 510);
  EXPECT_THAT(phone.analyze().analysis.apps, testing::IsEmpty());
}

void draw_running(Phone& phone, int token, double from, double ui_end, double due) {
  phone.draw(token, from, ui_end, ui_end + 1);
  phone.run(phone.ui, from, ui_end);
  phone.run(phone.render, ui_end - 0.25, ui_end + 1);
  phone.report(token, due, ui_end + 1, ui_end + 1 > due + 10 ? writer::kAppDeadlineMissed : writer::kNoJank);
}

TEST(Incidents, OnlyTimeBeyondTheTypicalFrameCounts) {
  Phone phone;
  for (int frame = 0; frame < 6; ++frame) {
    draw_running(phone, frame + 1, frame * 10, frame * 10 + (frame == 5 ? 13 : 8), frame * 10);
    phone.slice(phone.ui, frame * 10 + 0.5, frame * 10 + 7.5, "always");
  }
  phone.slice(phone.ui, 57.5, 62.5, "once");
  const Incident incident = phone.analyze().app().incidents.at(0);
  EXPECT_EQ(incident.top().culprit.text().english(), "once on the UI thread");
  EXPECT_EQ(incident.lost, 5 * kMillisecond);
}

TEST(Incidents, AFrameHeldUpByAnEarlierOneBelongsToThatIncident) {
  Phone phone;
  draw_running(phone, 1, 0, 38, 0);
  draw_running(phone, 2, 38.25, 40, 10);
  draw_running(phone, 3, 40.25, 90, 40);
  const Analyzed result = phone.analyze();
  ASSERT_EQ(result.app().incidents.size(), 2U);
  EXPECT_EQ(result.app().incidents[0].frames, 2U);
  EXPECT_EQ(result.app().frames[1].incident, 0U);
  EXPECT_EQ(result.app().frames[2].incident, 1U);
}

TEST(Incidents, ARenderThreadThatSurfaceFlingerWakesWaitedForABuffer) {
  Phone phone;
  phone.report(1, 0, 30, writer::kAppDeadlineMissed);
  phone.draw(1, 0, 2, 30);
  phone.run(phone.render, 1, 3);
  phone.run(phone.compositor, 27, 29);
  phone.wake(phone.compositor, 28, phone.render);
  phone.run(phone.render, 29, 30);
  EXPECT_EQ(top_of(phone).culprit.cause, Cause::kBufferWait);
  EXPECT_THAT(phone.analyze().analysis.health.unchecked_causes,
              testing::Not(testing::Contains(Cause::kBufferWait)));
}

TEST(Incidents, WithOneCulpritAreGroupedWhateverIdsTheirSlicesHave) {
  Phone phone;
  for (const int from : {10'000, 20'000}) {
    draw_running(phone, from, from, from + 30, from);
    phone.slice(phone.ui, from + 1, from + 29, "RV OnBindView " + std::to_string(from));
  }
  const CulpritTotal total = phone.analyze().app().culprits.at(0);
  EXPECT_EQ(total.culprit.text().english(), "RV OnBindView on the UI thread");
  EXPECT_EQ(total.culprit.phase, UiPhase::kList);
  EXPECT_EQ(total.frames, 2U);
  EXPECT_EQ(total.lost, 56 * kMillisecond);
}

TEST(Incidents, NameAComposableOrSayHowToGetThose) {
  for (const bool traced : {true, false}) {
    Phone phone;
    draw_running(phone, 1, 0, 30, 0);
    phone.slice(phone.ui, 1, 29, "Compose:recompose");
    if (traced) phone.slice(phone.ui, 2, 28, "com.example.Feed (Feed.kt:1200)");
    const App app = phone.analyze().app();
    EXPECT_THAT(app.culprits.at(0).culprit.text().english(),
                HasSubstr(traced ? "com.example.Feed (Feed.kt:1200)" : "Compose:recompose"));
    EXPECT_THAT(app.notes, testing::Contains(HasSubstr("runtime-tracing")).Times(traced ? 0 : 1));
  }
}

}  // namespace
}  // namespace frameowl::test
