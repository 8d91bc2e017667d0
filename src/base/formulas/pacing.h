#pragma once

#include <span>
#include <vector>

#include "base/formulas/distribution.h"
#include "base/units.h"

namespace frameowl {

// PerfDog's classes. Each includes those after it.
enum class JankClass { kSmooth, kSmallJank, kJank, kBigJank };

// Judges a frame time against the sum of the three before it.
JankClass classify_jank(Nanos frame_time, Nanos previous_three);

// The times between consecutive frames, while the app drew without a pause and the data has no gap.
using Segment = std::vector<Nanos>;

struct Pacing {
  Nanos drawing_time = 0;
  Distribution frame_time_ms;
  Measured fps;
  Measured fps_low_1pct;
  Measured jitter_ms;
  Measured small_jank;
  Measured jank;
  Measured big_jank;
  Measured stutter_percent;
};

Pacing measure_pacing(std::span<const Segment> segments);

}  // namespace frameowl
