#pragma once

#include <map>
#include <optional>
#include <string_view>

#include "base/measured.h"
#include "live/projector/frame_track.h"

namespace frameowl::metrics {

// The values of PLATFORM.frame.*, by the last part of their ids.
using FrameValues = std::map<std::string_view, Measured>;

// Formulas frame-window.v1, of one window, and fps-series.v1, of all windows so far.
class FrameFormulas {
 public:
  // `power_mw` is the phone's during the window.
  FrameValues next(const FrameWindow& window, Measured power_mw);

 private:
  void add_second(std::size_t fps);
  void describe_series(FrameValues& values) const;
  double fps_at_rank(std::size_t rank) const;

  // How many seconds had each FPS.
  std::map<std::size_t, std::size_t> seconds_at_;
  std::size_t seconds_ = 0;
  std::optional<double> previous_fps_;
  std::size_t steps_ = 0;
  double sum_of_steps_ = 0;
  std::size_t drops_ = 0;
};

}  // namespace frameowl::metrics
