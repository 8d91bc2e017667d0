#include "analysis/recording/by_second.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "analysis/recording/columns.h"
#include "live/lag.h"
#include "live/projector/frame_values.h"

namespace frameowl::recorded {
namespace {

constexpr std::string_view kRunEnded = "run-ended";

static_assert(metrics::kFrameLag == kTickPeriod, "a lagged series moves by one place");

bool is_lagged(const Series& series) {
  return metrics::lag_of(series.key.metric) > 0 && !series.values.empty();
}

std::size_t end_tick_of(const Series& series) { return series.first_tick + series.values.size(); }

// An unbroken row of frame times that reaches past its end shows that all of it was watched.
bool was_watched(const Recording& recording, Interval second) {
  const std::span<const Present> later = frames_in(recording, {second.end, kMaxTime});
  return !later.empty() && has_frame_time(later.front()) &&
         std::ranges::all_of(frames_in(recording, second), has_frame_time);
}

metrics::FrameValues values_of(const Recording& recording, Interval second) {
  metrics::FrameWindow window;
  for (const Present& frame : frames_in(recording, second)) {
    std::optional<Nanos> change;
    if (&frame != recording.frames.data() && has_frame_time(frame) && has_frame_time(*(&frame - 1)))
      change = std::abs(*frame.frame_time - *(&frame - 1)->frame_time);
    window.frames.push_back({frame, change, jank_of(recording, frame)});
  }
  metrics::FrameValues values = metrics::FrameFormulas().next(window, Measured::missing(kRunEnded));
  if (was_watched(recording, second)) return values;
  // A jank that was seen did happen, and so did its frame, but a part of a second gives no rate, and no 0.
  const Measured longest = values["time_max"];
  std::erase_if(values, [](const auto& named) {
    return !named.first.ends_with("jank") || !named.second || *named.second == 0;
  });
  if (!values.empty()) values["time_max"] = longest;
  return values;
}

Measured value_for(const metrics::FrameValues& values, std::string_view id) {
  const auto found = values.find(id.substr(id.rfind('.') + 1));
  const bool is_of_whole_run = metrics::find_metric(id)->formula.starts_with("fps-series.");
  return found == values.end() || is_of_whole_run ? Measured::missing(kRunEnded) : found->second;
}

void append(Series& series, const Measured& value) {
  auto& names = series.reason_names;
  std::size_t reason = value ? 0 : std::ranges::find(names, value.reason()) - names.begin();
  if (reason > std::numeric_limits<std::uint8_t>::max()) reason = 1;
  if (reason == names.size()) names.push_back(value.reason());
  series.values.push_back(value ? *value : NAN);
  series.reasons.push_back(static_cast<std::uint8_t>(reason));
}

}  // namespace

std::vector<Tick> unpublished_seconds(const Recording& recording) {
  std::size_t ticks = 0;
  for (const Series& series : recording.series) {
    if (is_lagged(series)) ticks = std::max(ticks, end_tick_of(series));
  }
  if (ticks == 0) return {};
  const Nanos last = recording.ticks[ticks - 1];
  std::vector<Tick> seconds;
  for (const Nanos end : {last, last + kTickPeriod}) {
    const metrics::FrameValues values = values_of(recording, {end - kTickPeriod, end});
    if (end != last && values.empty()) break;
    Tick& second = seconds.emplace_back(Tick{end});
    for (const Series& series : recording.series) {
      if (is_lagged(series) && end_tick_of(series) == ticks)
        second.samples.push_back({series.key, value_for(values, series.key.metric)});
    }
  }
  return seconds;
}

std::vector<double> unpublished_values(const Recording& recording, const Series& series, Interval range) {
  if (recording.info.state == RecordingInfo::State::kRunning || !is_lagged(series) ||
      end_tick_of(series) != recording.ticks.size())
    return {};
  const Nanos last = recording.ticks.back();
  std::vector<double> values;
  for (const Interval second : {Interval{last - kTickPeriod, last}, Interval{last, last + kTickPeriod}}) {
    // The part of a second after the last tick goes with a range that reaches past that tick.
    if (!range.contains(second.end == last ? last - kTickPeriod / 2 : last)) continue;
    if (const Measured value = value_for(values_of(recording, second), series.key.metric))
      values.push_back(*value);
  }
  return values;
}

Recording by_second(Recording recording) {
  const std::vector<Tick> unpublished = unpublished_seconds(recording);
  for (Series& series : recording.series) {
    if (!is_lagged(series)) continue;
    if (series.first_tick > 0) {
      --series.first_tick;
    } else {
      // It tells of the second before the recording.
      series.values.erase(series.values.begin());
      series.reasons.erase(series.reasons.begin());
    }
    for (const Tick& second : unpublished) {
      const auto sample = std::ranges::find(second.samples, series.key, &Sample::series);
      if (sample == second.samples.end()) continue;
      if (end_tick_of(series) == recording.ticks.size()) recording.ticks.push_back(second.time);
      append(series, sample->value);
    }
  }
  return recording;
}

}  // namespace frameowl::recorded
