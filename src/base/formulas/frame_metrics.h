#pragma once

#include <map>
#include <optional>
#include <string_view>

#include "base/formulas/pacing.h"

// The live metrics PLATFORM.frame.*, whether of one second as it is published or of a longer stretch.
namespace frameowl {

// By the last part of their ids.
using FrameMetrics = std::map<std::string_view, Measured>;

// Of a stretch in which that many frames were shown.
FrameMetrics frame_metrics(std::size_t frames, const Pacing& pacing);
// Formula frame-window.v1: of one whole second, whose FPS is its count of frames.
FrameMetrics frame_metrics_of_second(std::size_t frames, PacingMeter meter);

// Formula fps-series.v1: statistics of the FPS of each second.
class FpsSeries {
 public:
  // Of the next second; empty if it was not observed.
  void add(std::optional<double> fps);
  FrameMetrics metrics() const;

 private:
  double at_rank(std::size_t rank) const;

  // How many seconds had each FPS.
  std::map<double, std::size_t> seconds_at_;
  std::size_t seconds_ = 0;
  std::optional<double> previous_;
  double steps_ = 0;
  double sum_of_steps_ = 0;
  double drops_ = 0;
};

}  // namespace frameowl
