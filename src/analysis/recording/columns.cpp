#include "analysis/recording/columns.h"

#include <algorithm>

#include "live/lag.h"

namespace frameowl::recorded {
namespace {

// The first tick whose second has its middle at or after `time`.
std::size_t first_tick_from(const Recording& recording, Nanos time) {
  return std::ranges::lower_bound(recording.ticks, time + kTickPeriod / 2) - recording.ticks.begin();
}

}  // namespace

const Series* find_series(const Recording& recording, std::initializer_list<std::string_view> names) {
  const Series* fallback = nullptr;
  for (const std::string_view name : names) {
    for (const Series& series : recording.series) {
      if (without_platform(series.key.metric) != name) continue;
      if (std::ranges::find(series.reasons, 0) != series.reasons.end()) return &series;
      if (fallback == nullptr) fallback = &series;
    }
  }
  return fallback;
}

Places places_in(const Recording& recording, const Series& series, Interval range) {
  const Nanos lag = metrics::lag_of(series.key.metric);
  const auto place_of = [&](Nanos time) {
    const std::size_t tick = std::max(first_tick_from(recording, time + lag), series.first_tick);
    return std::min(tick - series.first_tick, series.values.size());
  };
  return {place_of(range.start), place_of(std::max(range.start, range.end))};
}

std::size_t count_ticks(const Recording& recording, Interval range) {
  return range.empty() ? 0 : first_tick_from(recording, range.end) - first_tick_from(recording, range.start);
}

std::span<const Present> frames_in(const Recording& recording, Interval range) {
  const auto from = std::ranges::lower_bound(recording.frames, range.start, {}, &Present::time);
  return {from, std::ranges::lower_bound(from, recording.frames.end(), range.end, {}, &Present::time)};
}

std::optional<JankClass> jank_of(const Recording& recording, const Present& frame) {
  constexpr std::ptrdiff_t kHistory = 3;
  if (&frame - recording.frames.data() < kHistory || !has_frame_time(frame)) return std::nullopt;
  Nanos before = 0;
  for (const Present& earlier : std::span(&frame - kHistory, kHistory)) {
    if (!has_frame_time(earlier)) return std::nullopt;
    before = std::min(kMaxTime, before + *earlier.frame_time);
  }
  return classify_jank(*frame.frame_time, before);
}

}  // namespace frameowl::recorded
