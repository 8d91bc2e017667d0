#include "sim/android/perfetto/cues.h"

#include <cmath>

namespace frameowl::sim::android {
namespace {

// What the frame at `time` took beyond the usual. A pause in which the app did not draw is no cost.
Nanos cost_of(const AppModel& app, const Conditions& conditions, Nanos time, Nanos period) {
  const auto usual =
      static_cast<Nanos>(std::min(std::ceil(conditions.refresh_hz / conditions.fps), 1e6)) * period;
  const Nanos reach = std::llround(conditions.jank_ms * kMillisecond) + 2 * usual;
  if (conditions.jank_every == 0 || !app.frames({time - usual - period / 2, time}).empty()) return 0;
  const std::vector<Nanos> before = app.frames({std::max<Nanos>(0, time - reach), time});
  if (before.empty()) return 0;
  const Phase between = app.at((before.back() + time) / 2);
  return between.state == AppState::kForeground && between.conditions.fps > 0 ? time - before.back() - usual
                                                                              : 0;
}

}  // namespace

std::vector<ShownFrame> shown_frames(const AppModel& app, Interval window) {
  std::vector<ShownFrame> shown;
  for (const Nanos time : app.frames(window)) {
    const Conditions conditions = app.at(time).conditions;
    const Nanos period = std::llround(kSecond / conditions.refresh_hz);
    const Nanos cost = cost_of(app, conditions, time, period);
    // The app has one period to draw, and SurfaceFlinger the next to show it.
    shown.push_back(
        {time, {time - cost - 2 * period, period, cost, app.at(time - cost).conditions.jank_cause}});
    if (conditions.game_cpu == 0) continue;
    const double per_percent =
        std::ceil(conditions.refresh_hz / conditions.fps) * static_cast<double>(period) / 100;
    shown.back().cue.cpu_work = std::llround(conditions.game_cpu * per_percent);
    shown.back().cue.gpu_work = std::llround(conditions.gpu_renderer * per_percent);
  }
  return shown;
}

}  // namespace frameowl::sim::android
