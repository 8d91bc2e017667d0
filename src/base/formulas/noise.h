#pragma once

#include <cstddef>
#include <optional>
#include <span>

#include "base/formulas/distribution.h"

// How much a run's number would change by chance if the same run were drawn again.
namespace frameowl {

struct Noise {
  // Standard errors on each side, since those of a tail or of rare events are lopsided.
  double below = 0;
  double above = 0;
  // Degrees of freedom of that estimate.
  double freedom = 0;
  // Of a sum of events, in place of the errors: what one independent burst adds. 0 if none was seen and its
  // size is not known.
  std::optional<double> step;

  Noise scaled(double factor) const;
};

// The circular block bootstrap of a series whose neighbours are correlated. Its variance of a mean has a
// closed form, which is what endless resampling would approach: so there is no seed, and one pass will do.
class BlockBootstrap {
 public:
  static constexpr std::size_t kFewestValues = 10;

  // For series of `count` values, at least kFewestValues, that span that time.
  BlockBootstrap(std::size_t count, double seconds);

  std::size_t block_length() const { return length_; }
  Noise of_mean(std::span<const double> values) const;
  Noise of_deviation(std::span<const double> values) const;
  // Empty where under three values lie beyond it: the run then says too little of its tail.
  std::optional<Noise> of_percentile(std::span<const double> values, const Distribution& sorted,
                                     double percent) const;

 private:
  std::size_t length_;
  double freedom_;
};

struct Event {
  // 0 at the run's start, 1 at its end.
  double position = 0;
  double size = 1;
};

// Of the sum of their sizes. Events that come in a burst count as one large event. `least_size` is the step
// where there was none.
Noise noise_of_events(std::span<const Event> events, double seconds, double least_size = 0);
inline Noise noise_of_count(std::span<const Event> events, double seconds) {
  return noise_of_events(events, seconds, 1);
}

}  // namespace frameowl
