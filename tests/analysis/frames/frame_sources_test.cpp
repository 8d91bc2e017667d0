#include <gmock/gmock.h>

#include "tests/analysis/support/phone.h"

namespace frameowl::test {
namespace {

using enum Verdict;
using testing::ElementsAre;

std::vector<Verdict> verdicts(const App& app) {
  std::vector<Verdict> all(app.frames.size());
  std::ranges::transform(app.frames, all.begin(), &Frame::verdict);
  return all;
}

TEST(TimelineFrames, TakeTheFirstVerdictThatFits) {
  Phone phone;
  phone.report(1, 0, 5, writer::kAppDeadlineMissed, writer::Present::kDropped);
  phone.report(2, 10, 25, writer::kAppDeadlineMissed | writer::kBufferStuffing);
  phone.report(3, 30, 35, writer::kDisplayHal);
  phone.report(4, 40, 45, writer::kBufferStuffing | writer::kPredictionError);
  phone.report(5, 50, 55);
  phone.report(6, 60, 65, writer::kPredictionError);
  const Analyzed result = phone.analyze();
  EXPECT_THAT(verdicts(result.app()), ElementsAre(kDropped, kLate, kLate, kStuffed, kOnTime, kUnknown));
  EXPECT_EQ(result.app().frames[1].blame, Blame::kApp);
  EXPECT_EQ(result.app().frames[2].blame, Blame::kCompositor);
  EXPECT_EQ(result.app().frames[0].present, std::nullopt);
  EXPECT_EQ(result.app().frames[1].present, at_ms(30));
  EXPECT_EQ(result.app().frames[1].deadline, at_ms(20));
}

TEST(TimelineFrames, JoinSlicesOfTheirOwnProcessOnly) {
  Phone phone;
  phone.report(7, 0, 5);
  phone.report(8, 10, 15);
  phone.draw(7, 0, 2, 4);
  phone.slice(phone.system_server, 10, 12, "Choreographer#doFrame 8");
  const Analyzed result = phone.analyze();
  EXPECT_EQ(result.app().frames[0].ui->span, between_ms(0, 2));
  EXPECT_EQ(result.app().frames[0].render_time, 2'250'000);
  EXPECT_FALSE(result.app().frames[1].ui);
}

TEST(TimelineFrames, FollowADoFrameThatTookANewerVsync) {
  Phone phone;
  phone.report(9, 20, 26);
  phone.slice(phone.ui, 20, 23, "Choreographer#doFrame 7");
  phone.slice(phone.ui, 20.5, 22.75, "Choreographer#doFrame - resynced to 9 in 0.5ms");
  phone.slice(phone.render, 22.5, 25, "DrawFrames 9");
  const Analyzed result = phone.analyze();
  EXPECT_EQ(result.app().frames.at(0).ui->span, between_ms(20, 23));
  EXPECT_EQ(result.app().frames.at(0).render->span, between_ms(22.5, 25));
}

TEST(TimelineFrames, SplitTheUiThreadsTimeByStateOnlyWhereThatIsKnown) {
  Phone phone;
  phone.report(1, 0, 5);
  phone.draw(1, 0, 4, 5);
  phone.report(2, 10, 19);
  phone.draw(2, 10, 18, 19);
  phone.run(phone.ui, 2, 11);
  phone.wake(phone.server, 13, phone.ui);
  phone.run(phone.ui, 13.5, 14, writer::Leaves::kBlocked);
  phone.run(phone.ui, 17, 20);
  const Analyzed result = phone.analyze();
  EXPECT_FALSE(result.app().frames[0].ui_states);
  EXPECT_THAT(*result.app().frames[1].ui_states,
              testing::FieldsAre(2'500'000, 500'000, 2'000'000, 3'000'000));
}

TEST(ChoreographerFrames, AreJudgedByThePeriodOfTheirTime) {
  Phone phone;
  phone.vsyncs(0, 16, 20);
  phone.vsyncs(320, 8, 20);
  phone.draw(1, 33, 38, 44);
  phone.draw(2, 401, 406, 412);
  const Analyzed result = phone.analyze();
  EXPECT_THAT(verdicts(result.app()), ElementsAre(kOnTime, kLate));
  EXPECT_EQ(result.app().frames[0].deadline, at_ms(48));
  EXPECT_EQ(result.app().frames[1].deadline, at_ms(408));
  EXPECT_EQ(result.app().summary.dropped.reason(), "no-frame-timeline");
}

TEST(ChoreographerFrames, HaveNoVerdictWithoutAMeasuredPeriod) {
  Phone phone;
  phone.draw(1, 0, 30, 40);
  const Analyzed result = phone.analyze();
  EXPECT_THAT(verdicts(result.app()), ElementsAre(kUnknown));
  EXPECT_FALSE(result.app().summary.late);
}

TEST(ChoreographerFrames, BorrowNoPeriodFromLongAfter) {
  Phone phone;
  phone.draw(1, 0, 30, 40);
  phone.vsyncs(5000, 16, 20);
  EXPECT_THAT(verdicts(phone.analyze().app()), ElementsAre(kUnknown));
  EXPECT_FALSE(phone.analyze().app().summary.refresh_hz);
}

TEST(ChoreographerFrames, AreLateWhenOtherWorkKeptAnAnimationWaiting) {
  Phone phone;
  phone.vsyncs(0, 10, 12);
  phone.draw(1, 10, 12, 14);
  phone.slice(phone.ui, 13, 53, "parse");
  phone.draw(2, 53, 55, 57);
  const Analyzed result = phone.analyze();
  EXPECT_THAT(verdicts(result.app()), ElementsAre(kOnTime, kLate));
  EXPECT_EQ(result.app().frames[1].deadline, at_ms(30));
  EXPECT_EQ(result.app().frames[1].frame_time, 43 * kMillisecond);
}

TEST(ChoreographerFrames, IncludeALongOneThatLeftTheDrawingToTheNext) {
  Phone phone;
  phone.vsyncs(0, 10, 12);
  phone.draw(1, 0, 2, 4);
  phone.slice(phone.ui, 10, 35, "Choreographer#doFrame 2");
  phone.draw(3, 40, 42, 44);
  phone.slice(phone.ui, 50, 52, "Choreographer#doFrame 4");
  const Analyzed result = phone.analyze();
  EXPECT_THAT(verdicts(result.app()), ElementsAre(kOnTime, kLate, kOnTime));
  EXPECT_EQ(result.app().frames[2].frame_time, 40 * kMillisecond);
}

TEST(ChoreographerFrames, AreStuffedWhileTheyOnlyWaitForABufferAndKeepPace) {
  Phone phone;
  phone.vsyncs(0, 10, 12);
  phone.draw(1, 10, 12, 19);
  phone.draw(2, 20, 22, 32);
  phone.slice(phone.render, 23, 30, "dequeueBuffer");
  EXPECT_THAT(verdicts(phone.analyze().app()), ElementsAre(kOnTime, kStuffed));
}

TEST(SwapFrames, AreJudgedAgainstTheGamesOwnPace) {
  Phone phone;
  phone.vsyncs(0, 10, 40);
  for (const double end : {20, 40, 60, 80, 130, 150, 170}) {
    phone.slice(phone.worker, end - 1, end, "queueBuffer");
    phone.slice(phone.worker, end - 0.75, end - 0.25, "queueBuffer");
  }
  const Analyzed result = phone.analyze();
  EXPECT_THAT(verdicts(result.app()), ElementsAre(kOnTime, kOnTime, kOnTime, kLate, kOnTime, kOnTime));
  EXPECT_EQ(result.app().frames[3].source, FrameSource::kSwap);
  EXPECT_DOUBLE_EQ(*result.app().summary.pacing.fps, 40);
}

TEST(SwapFrames, OfViewsAreNotLateAfterAShortWaitForInput) {
  Phone phone;
  for (const double end : {10, 20, 30, 60, 70, 80}) {
    phone.slice(phone.ui, end - 2, end + 0.5, "performTraversals");
    phone.slice(phone.ui, end - 1, end, "queueBuffer");
  }
  const FrameSummary summary = phone.analyze().app().summary;
  EXPECT_EQ(*summary.late, 0);
  EXPECT_FALSE(summary.stuffed);
}

TEST(SwapFrames, OfViewsGiveNoRateForAClockThatTicksEachSecond) {
  Phone phone;
  for (int second = 1; second <= 6; ++second)
    phone.slice(phone.render, second * 1000, second * 1000 + 1, "queueBuffer");
  const FrameSummary summary = phone.analyze().app().summary;
  EXPECT_FALSE(summary.pacing.fps);
  EXPECT_EQ(*summary.frozen, 0);
}

TEST(SwapFrames, AreNotLateAfterTheWholeAppSlept) {
  Phone phone;
  for (const double end : {20, 40, 60, 80, 2000, 2020, 2040}) {
    phone.run(phone.worker, end - 5, end + 1);
    phone.slice(phone.worker, end - 1, end, "queueBuffer");
  }
  const Analyzed result = phone.analyze();
  EXPECT_EQ(*result.app().summary.late, 0);
  EXPECT_EQ(*result.app().summary.frozen, 0);
  EXPECT_DOUBLE_EQ(*result.app().summary.pacing.fps, 50);
}

}  // namespace
}  // namespace frameowl::test
