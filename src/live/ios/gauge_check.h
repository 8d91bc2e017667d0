#pragma once

#include <deque>
#include <optional>

#include "live/ios/context.h"

namespace frameowl::metrics::ios {

// Sets the swaps beside Core Animation's own FPS, and marks where the two disagree for long. Times count from
// the recording's start.
class GaugeCheck {
 public:
  explicit GaugeCheck(Projector& projector) : projector_(projector) {}

  // Swaps are missing, or not the app's, before `time`.
  void start_over(Nanos time);
  void add_swap(Nanos time);
  // `stamp` is the sample's own, in microseconds.
  void add_gauge(Nanos arrival, const RawValue& stamp, double fps);
  // Every swap up to `time` has been added.
  void compare_until(Nanos time);

 private:
  struct Window {
    Interval span;
    double gauge_frames = 0;
    double swaps = 0;
  };

  void judge();

  Projector& projector_;
  std::deque<Nanos> swaps_;
  std::deque<Window> waiting_;
  std::deque<Window> counted_;
  Nanos from_ = 0;
  std::optional<Nanos> stamp_;
  // From the stamps to the recording's time. No sample arrives before it is taken, so the least is the best.
  Nanos offset_ = 0;
  bool disputed_ = false;
};

}  // namespace frameowl::metrics::ios
