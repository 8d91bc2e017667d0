#include "base/formulas/change.h"

#include <gmock/gmock.h>

#include <random>

namespace frameowl {
namespace {

using testing::DoubleNear;
using testing::ElementsAre;
using testing::Field;
using testing::IsEmpty;

RunSample runs(const std::vector<double>& values, std::optional<Noise> noise = {}) {
  std::vector<Observation> observations;
  observations.reserve(values.size());
  for (const double value : values) observations.push_back({value, noise});
  return RunSample(observations);
}

// The sleep data of Student's paper, for which R's t.test gives -0.2054832 to 3.3654832 and p = 0.07939.
TEST(Change, OfSeveralRunsIsWelchs) {
  const Change change(runs({0.7, -1.6, -0.2, -1.2, -0.1, 3.4, 3.7, 0.8, 0, 2}),
                      runs({1.9, 0.8, 1.1, 0.1, -0.1, 4.4, 5.5, 1.6, 4.6, 3.4}));
  EXPECT_NEAR(change.interval()->low, -0.2054832, 1e-6);
  EXPECT_NEAR(change.interval()->high, 3.3654832, 1e-6);
  EXPECT_NEAR(*change.p_value(), 0.07939, 1e-5);
  EXPECT_LT(*change.with_runs(20).p_value(), 0.05);
}

TEST(Change, OfOneRunAgainstSeveralBorrowsTheirDeviation) {
  // t(4) is 2.776445, and the deviation is the root of 2.5.
  EXPECT_NEAR(Change(runs({1, 2, 3, 4, 5}), runs({3})).interval()->high, 2.776445 * std::sqrt(2.5 * 1.2),
              1e-5);
  EXPECT_FALSE(Change(runs({1}), runs({9})).interval());
}

TEST(Change, OfRunsThatNeverVaryIsAsLikelyAsTheirOrder) {
  EXPECT_DOUBLE_EQ(*Change(runs({0.1, 0.1, 0.1}), runs({0.7, 0.7, 0.7})).p_value(), 2.0 / 20);
  EXPECT_DOUBLE_EQ(*Change(runs({1, 1, 1, 1, 1}), runs({2, 2, 2, 2, 2})).p_value(), 2.0 / 252);
  EXPECT_EQ(*Change(runs({0.1, 0.1, 0.1}), runs({0.1, 0.1})).p_value(), 1);
}

TEST(Change, OfAFewEventsIsNotCertainHoweverWellTheRunsAgree) {
  const Noise count = noise_of_count({}, 10);
  EXPECT_GT(*Change(runs({0, 0, 0}, count), runs({1, 1, 1}, count)).p_value(), 0.2);
  EXPECT_LT(*Change(runs({0, 0, 0}, count), runs({9, 9, 9}, count)).p_value(), 0.05);
  // The exact bound of a count of 0 is 3.69.
  EXPECT_NEAR(Change(runs({0}, count), runs({0}, count)).interval()->high, 3.69, 0.3);
}

TEST(Holm, MultipliesByWhatIsLeftAndNeverFalls) {
  EXPECT_THAT(holm(std::vector{0.04, 0.01, 0.03, 0.6}),
              ElementsAre(DoubleNear(0.09, 1e-12), DoubleNear(0.04, 1e-12), DoubleNear(0.09, 1e-12), 0.6));
}

TEST(BlockBootstrap, GivesTheErrorThatResamplingDoes) {
  std::mt19937 random(1);
  std::vector<double> series(240);
  double level = 0;
  for (double& value : series) value = level = 0.7 * level + static_cast<double>(random() % 1000) / 1000;
  const BlockBootstrap blocks(series.size(), 12);
  ASSERT_EQ(blocks.block_length(), 20);
  std::vector<double> means(2000);
  for (double& mean : means) {
    for (int block = 0; block < 12; ++block) {
      const std::size_t start = random() % 240;
      for (std::size_t at = start; at < start + 20; ++at) mean += series[at % 240] / 240;
    }
  }
  const double resampled = *Distribution(means).standard_deviation() * std::sqrt(240.0 / 220);
  EXPECT_NEAR(blocks.of_mean(series).above, resampled, 0.04 * resampled);
  EXPECT_FALSE(blocks.of_percentile(series, Distribution(series), 99));
}

TEST(Events, InOneBurstCountAsOne) {
  std::vector<Event> apart;
  apart.reserve(10);
  for (int index = 0; index < 10; ++index) apart.push_back({index / 10.0});
  EXPECT_EQ(*noise_of_count(apart, 30).step, 1);
  EXPECT_NEAR(*noise_of_count(std::vector<Event>(10, {0.5}), 30).step, 10, 1e-6);
}

TEST(LevelShifts, AreFoundOnceAndNotInScatterOrASpike) {
  const auto shifts = [](const std::vector<double>& history) { return find_level_shifts(history, 0, 0.05); };
  EXPECT_THAT(shifts({60, 59, 60, 61, 60, 59, 50, 51, 49, 50, 50, 51}),
              ElementsAre(Field(&LevelShift::index, 6)));
  EXPECT_THAT(shifts({5, 5, 5, 9, 9, 9}), ElementsAre(Field(&LevelShift::index, 3)));
  EXPECT_THAT(shifts({60, 52, 63, 55, 61, 50, 58, 64, 53, 57}), IsEmpty());
  EXPECT_THAT(shifts({60, 60, 60, 60, 30, 60, 60, 60}), IsEmpty());
  EXPECT_THAT(shifts({60, 60, 60, 59, 59, 59}), IsEmpty());
}

}  // namespace
}  // namespace frameowl
