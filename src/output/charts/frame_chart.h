#pragma once

#include <array>
#include <span>

#include "base/formulas/pacing.h"
#include "json/json.h"
#include "model/live/recording.h"

namespace frameowl::charts {

// Classes frames that it is given in their order.
class JankJudge {
 public:
  static constexpr std::size_t kHistory = 3;

  JankClass judge(const Present& frame);

 private:
  std::array<Nanos, kHistory> recent_{};
  // Since the last pause.
  std::size_t count_ = 0;
};

// Frames, as docs/openapi.yaml has it: at most `buckets` rows, each with its longest frame and worst class.
Json frames_json(const Recording& recording, Interval range, std::size_t buckets);

// The same with a row for each frame. `judge` has seen the frames before them.
Json frames_json(std::span<const Present> frames, Interval range, JankJudge& judge);

}  // namespace frameowl::charts
