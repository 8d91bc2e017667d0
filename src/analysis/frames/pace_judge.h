#pragma once

#include <functional>
#include <span>
#include <vector>

#include "analysis/result/frame.h"
#include "base/measured.h"

namespace frameowl {

// Tells the pace at each frame of one surface, from the frames around it.
class PaceJudge {
 public:
  // Each gives 0 where the frame of that index has no such time.
  using Times = std::function<Nanos(std::size_t)>;

  // So many frames in a row share one pace, unless it would make one of them late.
  PaceJudge(const PaceRules& rules, std::size_t count, Times frame_time, Times period, std::size_t block = 8)
      : rules_(rules),
        count_(count),
        block_(block),
        frame_time_(std::move(frame_time)),
        period_(std::move(period)) {}

  // `time` is that frame's, and `shown` as for Pace::longest.
  const Pace& at(std::size_t index, Nanos time, bool shown) {
    if (index - block_start_ >= block_ || !has_block_) start_block(index, shown);
    return time > longest_ && of_block_ ? of_frame_ = around(index) : of_block_;
  }
  Pace around(std::size_t index);

 private:
  void start_block(std::size_t index, bool shown);

  PaceRules rules_;
  std::size_t count_;
  std::size_t block_;
  Times frame_time_;
  Times period_;
  std::vector<Nanos> nearby_;
  bool has_block_ = false;
  std::size_t block_start_ = 0;
  Nanos longest_ = 0;
  Pace of_block_;
  Pace of_frame_;
};

// The one in the middle, by their rates. None of none.
Pace typical_pace(std::vector<Pace> paces);
// Of those that were judged. One that had only its own deadline had the display's pace.
Pace typical_pace(std::span<const Frame> frames, const Measured& refresh_hz);

// Frames that have a deadline of their own, and their frame times, are held to the target instead: it
// forgives what a slower pace has room for, and an app that asks for too few frames is late. `period` gives 0
// where the display's is not known.
void hold_to_target(std::span<Frame* const> frames, double target_fps,
                    const std::function<Nanos(const Frame&)>& period);

}  // namespace frameowl
