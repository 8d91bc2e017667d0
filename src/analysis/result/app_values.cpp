#include <algorithm>

#include "analysis/result/app.h"

namespace frameowl {

Measured late_percent(const FrameSummary& summary) {
  if (!summary.late || !summary.frames) return summary.late ? summary.frames : summary.late;
  if (!summary.unjudged) return summary.unjudged;
  const double judged = *summary.frames - *summary.unjudged;
  if (judged <= 0) return Measured::missing(*summary.frames == 0 ? "no-frames" : "no-deadline");
  return 100 * (*summary.late + (summary.dropped ? *summary.dropped : 0)) / judged;
}

FrameSummary unmeasured_frames(std::string_view reason) {
  const Measured none = Measured::missing(reason);
  return {.frames = none,
          .late = none,
          .dropped = none,
          .stuffed = none,
          .unjudged = none,
          .slow = none,
          .frozen = none,
          .stalls = Measured::missing("no-ui-thread-data"),
          .pacing = {0, {}, none, none, none, none, none, none, none},
          .refresh_hz = none};
}

std::vector<NamedValue> named_values(const FrameSummary& summary, const Measured& typical_frame_ms) {
  const Pacing& pacing = summary.pacing;
  const Distribution& times = pacing.frame_time_ms;
  const std::string_view too_few = Distribution().median().reason();
  const auto timed = [&](const Measured& value) {
    return pacing.fps || pacing.fps.reason() == too_few ? value : pacing.fps;
  };
  const auto overrun = [&](double percent) {
    return summary.overrun_ms.size() > 0 || summary.slow ? summary.overrun_ms.percentile(percent)
                                                         : summary.slow;
  };
  const auto ui_ms = [&](Nanos StateTimes::* state) {
    return summary.ui_states ? to_ms((*summary.ui_states).*state) : Measured::missing("no-scheduling-data");
  };
  const auto per_10min = [&](const Measured& count) {
    return count && *count != 0 ? Measured(*count * 600 / to_seconds(pacing.drawing_time)) : count;
  };
  std::vector<NamedValue> values = {
      {"frames", summary.frames},
      {"late", summary.late},
      {"late_percent", late_percent(summary)},
      {"dropped", summary.dropped},
      {"stuffed", summary.stuffed},
      {"unjudged", summary.unjudged},
      {"slow", summary.slow},
      {"frozen", summary.frozen},
      {"stalls", summary.stalls},
      {"fps", pacing.fps},
      {"fps_low_1pct", pacing.fps_low_1pct},
      {"drawing_s", pacing.drawing_time > 0 ? to_seconds(pacing.drawing_time) : pacing.fps},
      {"refresh_hz", summary.refresh_hz},
      {"frame_time_p50_ms", pacing.percentile_ms(50)},
      {"frame_time_p90_ms", pacing.percentile_ms(90)},
      {"frame_time_p95_ms", pacing.percentile_ms(95)},
      {"frame_time_p99_ms", pacing.percentile_ms(99)},
      {"frame_time_max_ms", timed(times.max())},
      {"frame_time_stddev_ms", pacing.fps ? times.standard_deviation() : pacing.fps},
      {"frame_time_count", timed(static_cast<double>(times.size()))},
      {"pacing_jitter_ms", pacing.jitter_ms},
      {"overrun_p50_ms", overrun(50)},
      {"overrun_p90_ms", overrun(90)},
      {"overrun_p95_ms", overrun(95)},
      {"overrun_p99_ms", overrun(99)},
      {"small_jank", pacing.small_jank},
      {"jank", pacing.jank},
      {"big_jank", pacing.big_jank},
      {"small_jank_per_10min", per_10min(pacing.small_jank)},
      {"jank_per_10min", per_10min(pacing.jank)},
      {"big_jank_per_10min", per_10min(pacing.big_jank)},
      {"stutter_percent", pacing.stutter_percent},
      {"typical_frame_ms", typical_frame_ms},
      {"ui_running_ms", ui_ms(&StateTimes::running)},
      {"ui_runnable_ms", ui_ms(&StateTimes::runnable)},
      {"ui_sleeping_ms", ui_ms(&StateTimes::sleeping)},
      {"ui_blocked_ms", ui_ms(&StateTimes::blocked)},
  };
  for (NamedValue& named : values) {
    if (!summary.frames && !named.value && named.value.reason() == too_few) named.value = summary.frames;
  }
  return values;
}

std::vector<NamedValue> named_values(const App& app) {
  std::vector<NamedValue> values = named_values(app.summary, app.typical_frame_ms);
  // A benchmark has its own late_percent.
  std::erase_if(values, [&](const NamedValue& usual) {
    return std::ranges::count(app.more_values, usual.name, &NamedValue::name) > 0;
  });
  values.insert(values.end(), app.more_values.begin(), app.more_values.end());
  return values;
}

}  // namespace frameowl
