#pragma once

#include <initializer_list>
#include <optional>
#include <span>
#include <string_view>

#include "base/formulas/pacing.h"
#include "model/live/recording.h"

// Finding things in a recording by time and by name.
namespace frameowl::recorded {

constexpr double kSecondsPerHour = 3600;

// "frame.fps" of "ios.frame.fps".
inline std::string_view without_platform(std::string_view metric) {
  return metric.substr(metric.find('.') + 1);
}

// The first of these metrics, named without their platform, that has a value; else the first that is there;
// else null.
const Series* find_series(const Recording& recording, std::initializer_list<std::string_view> names);

// The places in the series' columns that tell of the range.
struct Places {
  std::size_t from = 0;
  std::size_t to = 0;
};
Places places_in(const Recording& recording, const Series& series, Interval range);

inline Nanos time_at(const Recording& recording, const Series& series, std::size_t place) {
  return recording.ticks[series.first_tick + place];
}

std::size_t count_ticks(const Recording& recording, Interval range);
std::span<const Present> frames_in(const Recording& recording, Interval range);

inline bool has_frame_time(const Present& frame) { return frame.frame_time.value_or(0) > 0; }

// Of one of Recording::frames. Empty unless the three frames before it have a frame time.
std::optional<JankClass> jank_of(const Recording& recording, const Present& frame);

}  // namespace frameowl::recorded
