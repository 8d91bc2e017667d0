#pragma once

#include <algorithm>
#include <span>

#include "base/formulas/pacing.h"
#include "model/present.h"

// A frame belongs to the range in which it was shown. `all` is a surface's presents, and `part` some of them.
namespace frameowl {

inline bool has_frame_time(const Present& frame) { return frame.frame_time.value_or(0) > 0; }

inline std::span<const Present> presents_in(std::span<const Present> all, Interval range) {
  const auto from = std::ranges::lower_bound(all, range.start, {}, &Present::time);
  return {from, std::ranges::lower_bound(from, all.end(), range.end, {}, &Present::time)};
}

inline JankJudge judge_before(std::span<const Present> all, std::span<const Present> part) {
  const std::span<const Present> earlier = all.first(part.data() - all.data());
  JankJudge judge;
  for (const Present& frame : earlier.last(std::min(earlier.size(), JankJudge::kHistory)))
    judge.judge(frame.frame_time.get());
  return judge;
}

inline PacingMeter meter_of(std::span<const Present> all, std::span<const Present> part) {
  PacingMeter meter(judge_before(all, part), part.size());
  for (const Present& frame : part) meter.add(frame.frame_time.get());
  return meter;
}

}  // namespace frameowl
