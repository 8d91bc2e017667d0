#include "analysis/result/app.h"

namespace frameowl {

std::vector<NamedValue> named_values(const App& app) {
  const FrameSummary& summary = app.summary;
  const Pacing& pacing = summary.pacing;
  const Distribution& times = pacing.frame_time_ms;
  const auto ui_ms = [&](Nanos StateTimes::* state) {
    return summary.ui_states ? to_ms((*summary.ui_states).*state) : Measured::missing("no-scheduling-data");
  };
  std::vector<NamedValue> values = {
      {"frames", summary.frames},
      {"late", summary.late},
      {"dropped", summary.dropped},
      {"stuffed", summary.stuffed},
      {"unjudged", summary.unjudged},
      {"slow", summary.slow},
      {"frozen", summary.frozen},
      {"stalls", summary.stalls},
      {"fps", pacing.fps},
      {"fps_low_1pct", pacing.fps_low_1pct},
      {"drawing_s", pacing.fps ? to_seconds(pacing.drawing_time) : pacing.fps},
      {"refresh_hz", summary.refresh_hz},
      {"frame_time_p50_ms", times.percentile(50)},
      {"frame_time_p90_ms", times.percentile(90)},
      {"frame_time_p95_ms", times.percentile(95)},
      {"frame_time_p99_ms", times.percentile(99)},
      {"frame_time_max_ms", times.max()},
      {"frame_time_stddev_ms", times.standard_deviation()},
      {"frame_time_count", static_cast<double>(times.size())},
      {"pacing_jitter_ms", pacing.jitter_ms},
      {"overrun_p50_ms", summary.overrun_ms.percentile(50)},
      {"overrun_p90_ms", summary.overrun_ms.percentile(90)},
      {"overrun_p95_ms", summary.overrun_ms.percentile(95)},
      {"overrun_p99_ms", summary.overrun_ms.percentile(99)},
      {"small_jank", pacing.small_jank},
      {"jank", pacing.jank},
      {"big_jank", pacing.big_jank},
      {"stutter_percent", pacing.stutter_percent},
      {"typical_frame_ms", app.typical_frame_ms},
      {"ui_running_ms", ui_ms(&StateTimes::running)},
      {"ui_runnable_ms", ui_ms(&StateTimes::runnable)},
      {"ui_sleeping_ms", ui_ms(&StateTimes::sleeping)},
      {"ui_blocked_ms", ui_ms(&StateTimes::blocked)},
  };
  for (NamedValue& named : values) {
    if (!summary.frames && !named.value && named.value.reason() == Distribution().median().reason())
      named.value = summary.frames;
  }
  values.insert(values.end(), app.more_values.begin(), app.more_values.end());
  return values;
}

}  // namespace frameowl
