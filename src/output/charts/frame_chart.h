#pragma once

#include <span>

#include "base/formulas/pacing.h"
#include "json/json.h"
#include "model/run.h"

namespace frameowl::charts {

// Frames, as docs/openapi.yaml has it: at most `buckets` rows, each with its longest frame and worst class.
Json frames_json(const Run& run, Interval range, std::size_t buckets);

// The same with a row for each frame. `judge` has seen the frames before them.
Json frames_json(std::span<const Present> frames, Interval range, JankJudge& judge);

}  // namespace frameowl::charts
