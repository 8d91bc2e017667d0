#pragma once

#include <initializer_list>
#include <span>
#include <string_view>

#include "model/presents.h"
#include "model/run.h"

// Finding a run's samples and presents by time and by name.
namespace frameowl {

// "frame.fps" of "ios.frame.fps".
inline std::string_view without_platform(std::string_view metric) {
  return metric.substr(metric.find('.') + 1);
}

// The first of these metrics, named without their platform, that has a value; else the first that is there;
// else null.
const Series* find_series(const Run& run, std::initializer_list<std::string_view> names);

// The places in the series' columns that tell of the range.
struct Places {
  std::size_t from = 0;
  std::size_t to = 0;
};
Places places_in(const Run& run, const Series& series, Interval range);

inline Nanos time_at(const Run& run, const Series& series, std::size_t place) {
  return run.ticks[series.first_tick + place];
}

std::size_t count_ticks(const Run& run, Interval range);

// Of its first surface, which is the only one of a recording.
inline std::span<const Present> presents_of(const Run& run) {
  return run.surfaces.empty() ? std::span<const Present>() : run.surfaces[0].presents;
}
inline std::span<const Present> frames_in(const Run& run, Interval range) {
  return presents_in(presents_of(run), range);
}

}  // namespace frameowl
