#include "base/formulas/noise.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <vector>

namespace frameowl {
namespace {

// Lopsided errors are read off this many standard errors out, near where an interval ends.
constexpr double kReach = 2;

double mean_of(std::span<const double> values) {
  return std::accumulate(values.data(), values.data() + values.size(), 0.0) /
         static_cast<double>(values.size());
}

template <class Convert>
std::vector<double> mapped(std::span<const double> values, const Convert& convert) {
  std::vector<double> result(values.size());
  std::transform(values.data(), values.data() + values.size(), result.data(), convert);
  return result;
}

// A second holds a burst of late frames. Longer runs get longer blocks, which also hold slow drift.
std::size_t block_length_of(double count, double seconds) {
  constexpr double kMostBlocks = 20;
  constexpr double kFewestBlocks = 8;
  return static_cast<std::size_t>(
      std::max({count / kMostBlocks, count / std::max(seconds, kFewestBlocks), std::cbrt(count)}));
}

}  // namespace

Noise Noise::scaled(double factor) const {
  return {below * factor, above * factor, freedom, step ? std::optional(*step * factor) : std::nullopt};
}

BlockBootstrap::BlockBootstrap(std::size_t count, double seconds)
    : length_(block_length_of(static_cast<double>(count), seconds)),
      // Overlapping blocks are worth half as many again as disjoint ones.
      freedom_(1.5 * (static_cast<double>(count) / static_cast<double>(length_) - 1)) {}

Noise BlockBootstrap::of_mean(std::span<const double> values) const {
  const std::size_t count = values.size();
  const double* const value = values.data();
  const auto length = static_cast<double>(length_);
  double block = (mean_of(values.first(length_)) - mean_of(values)) * length;
  double squares = 0;
  for (std::size_t start = 0; start < count; ++start) {
    squares += block * block;
    block += value[(start + length_) % count] - value[start];
  }
  // count - length in place of count, because the blocks are measured from their own mean.
  const double error =
      std::sqrt(squares / static_cast<double>(count) / (length * static_cast<double>(count - length_)));
  return {error, error, freedom_};
}

Noise BlockBootstrap::of_deviation(std::span<const double> values) const {
  const double centre = mean_of(values);
  const std::vector<double> squares =
      mapped(values, [&](double value) { return (value - centre) * (value - centre); });
  const double variance = mean_of(squares);
  const double error = of_mean(squares).above;
  const double deviation = std::sqrt(variance);
  return {(deviation - std::sqrt(std::max(0.0, variance - kReach * error))) / kReach,
          (std::sqrt(variance + kReach * error) - deviation) / kReach, freedom_};
}

// Woodruff's way: the error of the share of values beyond the percentile, read back through the sorted
// values.
std::optional<Noise> BlockBootstrap::of_percentile(std::span<const double> values, const Distribution& sorted,
                                                   double percent) const {
  const auto count = static_cast<double>(values.size());
  if (count * (100 - percent) < 300) return std::nullopt;
  const double centre = *sorted.percentile(percent);
  const double of_blocks =
      of_mean(mapped(values, [&](double value) { return value > centre ? 100.0 : 0.0; })).above;
  const double reach = kReach * std::max(of_blocks, std::sqrt(percent * (100 - percent) / count));
  return Noise{(centre - *sorted.percentile(std::max(0.0, percent - reach))) / kReach,
               (*sorted.percentile(std::min(100.0, percent + reach)) - centre) / kReach, freedom_};
}

Noise noise_of_events(std::span<const Event> events, double seconds, double least_size) {
  // A count needs no estimate of its variance, so its errors are as good as known.
  constexpr double kFreedom = 100;
  double sum = 0;
  double squares = 0;
  for (const Event& event : events) {
    sum += event.size;
    squares += event.size * event.size;
  }
  if (sum <= 0) return {0, 0, kFreedom, least_size};

  const double slots = std::floor(std::clamp(10 * seconds, 40.0, 400.0));
  std::vector<double> series(static_cast<std::size_t>(slots));
  for (const Event& event : events)
    series[static_cast<std::size_t>(std::clamp(event.position * slots, 0.0, slots - 1))] += event.size;
  const Noise in_blocks = BlockBootstrap(series.size(), seconds).of_mean(series).scaled(slots);
  const double variance = in_blocks.above * in_blocks.above;
  return {0, 0, variance > squares ? in_blocks.freedom : kFreedom, std::max(variance, squares) / sum};
}

}  // namespace frameowl
