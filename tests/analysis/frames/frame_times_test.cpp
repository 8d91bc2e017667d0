#include <gtest/gtest.h>

#include "tests/analysis/support/phone.h"

namespace frameowl::test {
namespace {

void report_run(Phone& phone, double from, double step, int count) {
  for (int i = 0; i < count; ++i)
    phone.report(static_cast<int>(from + i * step) + 1, from + i * step, from + i * step + 5);
}

TEST(FrameTimes, LeaveOutTheTimeWhenNothingWasDue) {
  Phone phone;
  report_run(phone, 0, 10, 10);
  report_run(phone, 190, 10, 10);
  const Pacing pacing = phone.analyze().app().summary.pacing;
  EXPECT_DOUBLE_EQ(*pacing.fps, 100);
  EXPECT_EQ(pacing.drawing_time, 180 * kMillisecond);
  EXPECT_EQ(*pacing.jank, 0);
}

TEST(FrameTimes, CountALateFrameAsJank) {
  Phone phone;
  report_run(phone, 0, 10, 10);
  phone.report(500, 100, 195, writer::kAppDeadlineMissed);
  const FrameSummary summary = phone.analyze().app().summary;
  EXPECT_EQ(*summary.pacing.jank, 1);
  EXPECT_EQ(*summary.pacing.big_jank, 0);
  EXPECT_EQ(*summary.slow, 1);
  EXPECT_DOUBLE_EQ(*summary.overrun_ms.max(), 85);
}

TEST(Overruns, HaveNoPercentilesBelowFiveFrames) {
  for (const int frames : {4, 5}) {
    Phone phone;
    for (int frame = 0; frame < frames; ++frame)
      phone.report(500 + frame, 100 * frame, 100 * frame + 95, writer::kAppDeadlineMissed);
    EXPECT_EQ(phone.analyze().app().summary.overrun_ms.size(), frames < 5 ? 0 : frames);
  }
}

TEST(FrameTimes, KeepASlowPaceThatTheAppChose) {
  Phone phone;
  phone.vsyncs(0, 10, 50);
  report_run(phone, 0, 40, 10);
  EXPECT_DOUBLE_EQ(*phone.analyze().app().summary.pacing.fps, 25);
}

TEST(FrameTimes, GiveNoRateForABlinkingCursor) {
  Phone phone;
  report_run(phone, 0, 500, 10);
  EXPECT_FALSE(phone.analyze().app().summary.pacing.fps);
}

}  // namespace
}  // namespace frameowl::test
