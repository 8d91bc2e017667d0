#pragma once

#include <fmt/format.h>

#include <stdexcept>
#include <string>
#include <vector>

#include "model/live/tick.h"

namespace frameowl::metrics {

// The number, or the reason why there is none.
inline std::string shown(const Measured& value) {
  return value ? fmt::format("{:g}", *value) : std::string(value.reason());
}

inline const Sample* find_sample(const Tick& tick, std::string_view series) {
  for (const Sample& sample : tick.samples) {
    if (series.starts_with(sample.series.metric) && sample.series.text() == series) return &sample;
  }
  return nullptr;
}

inline Sample sample_of(const Tick& tick, std::string_view series) {
  if (const Sample* sample = find_sample(tick, series)) return *sample;
  throw std::out_of_range("the tick has no " + std::string(series));
}

inline std::vector<std::string> column(const std::vector<Tick>& ticks, std::string_view series) {
  std::vector<std::string> values;
  for (const Tick& tick : ticks) {
    const Sample* sample = find_sample(tick, series);
    values.push_back(sample != nullptr ? shown(sample->value) : "absent");
  }
  return values;
}

inline std::vector<Present> frames_of(const std::vector<Tick>& ticks) {
  std::vector<Present> frames;
  for (const Tick& tick : ticks) frames.insert(frames.end(), tick.frames.begin(), tick.frames.end());
  return frames;
}

}  // namespace frameowl::metrics
