#include "base/formulas/pacing.h"

#include <gtest/gtest.h>

namespace frameowl {
namespace {

Segment ms(Segment times) {
  for (Nanos& time : times) time *= kMillisecond;
  return times;
}

TEST(Pacing, GivesTheWorkedExample) {
  const Pacing pacing =
      measure_pacing({{ms({16, 16, 16, 50, 16, 16, 16, 100, 16, 16, 16, 130, 130, 16, 16, 16})}});
  EXPECT_NEAR(*pacing.fps, 26.578, 0.001);
  EXPECT_DOUBLE_EQ(*pacing.frame_time_ms.median(), 16);
  EXPECT_DOUBLE_EQ(*pacing.frame_time_ms.percentile(90), 115);
  EXPECT_DOUBLE_EQ(*pacing.frame_time_ms.percentile(95), 130);
  EXPECT_NEAR(*pacing.fps_low_1pct, 7.692, 0.001);
  EXPECT_NEAR(*pacing.frame_time_ms.standard_deviation(), 40.867, 0.001);
  EXPECT_NEAR(*pacing.jitter_ms, 30.933, 0.001);
  EXPECT_EQ(*pacing.small_jank, 4);
  EXPECT_EQ(*pacing.jank, 3);
  EXPECT_EQ(*pacing.big_jank, 2);
  EXPECT_NEAR(*pacing.stutter_percent, 59.80, 0.01);
}

TEST(Pacing, HistoryDoesNotCrossSegments) {
  const Pacing pacing = measure_pacing({{ms({16, 16, 16, 16}), ms({200, 200})}});
  EXPECT_EQ(*pacing.jank, 0);
  EXPECT_EQ(*pacing.jitter_ms, 0);
}

TEST(Pacing, TooFewFramesGiveNoValueInsteadOfZero) {
  EXPECT_FALSE(measure_pacing({}).fps);
  const Pacing pacing = measure_pacing({{ms({16})}});
  EXPECT_EQ(pacing.fps.reason(), "too-few-values");
  EXPECT_FALSE(pacing.percentile_ms(50));
  EXPECT_EQ(*pacing.frame_time_ms.max(), 16);
  EXPECT_DOUBLE_EQ(*measure_pacing({{ms({16, 16, 16, 16, 16})}}).fps, 62.5);
  EXPECT_EQ(pacing.jank.reason(), "too-few-values");
  EXPECT_FALSE(pacing.jank);
  EXPECT_FALSE(pacing.jitter_ms);
  EXPECT_FALSE(pacing.frame_time_ms.standard_deviation());
}

TEST(Pacing, JankLimitsAreExactToTheNanosecond) {
  EXPECT_EQ(classify_jank(41'666'666, 0), JankClass::kSmooth);
  EXPECT_EQ(classify_jank(41'666'667, 0), JankClass::kSmallJank);
  EXPECT_EQ(classify_jank(83'333'333, 0), JankClass::kSmallJank);
  EXPECT_EQ(classify_jank(83'333'334, 0), JankClass::kJank);
  EXPECT_EQ(classify_jank(125'000'000, 0), JankClass::kJank);
  EXPECT_EQ(classify_jank(125'000'001, 0), JankClass::kBigJank);
  EXPECT_EQ(classify_jank(100'000'000, 150'000'000), JankClass::kSmooth);
  EXPECT_EQ(classify_jank(100'000'001, 150'000'000), JankClass::kJank);
}

}  // namespace
}  // namespace frameowl
