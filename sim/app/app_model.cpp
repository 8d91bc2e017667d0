#include "sim/app/app_model.h"

#include <algorithm>
#include <cmath>

namespace frameowl::sim {
namespace {

constexpr int kFirstPid = 1001;
constexpr double kMegabyte = 1 << 20;
constexpr double kBackgroundShare = 0.1;
constexpr double kIdleWatts = 0.45;
constexpr double kCoreWatts = 1.2;
constexpr double kRendererWatts = 1.4;
constexpr double kTilerWatts = 0.6;

// The app stalls for the last `jank_ms` of every `jank_every` seconds.
class Janks {
 public:
  explicit Janks(const Conditions& conditions)
      : period_(std::llround(conditions.jank_every * kSecond)),
        smooth_(std::max<Nanos>(0, period_ - std::llround(conditions.jank_ms * kMillisecond))) {}

  // The frames at either end of a stall are shown, whichever way their times were rounded.
  bool hide(Nanos time) const {
    return period_ > 0 && time % period_ > smooth_ + kMicrosecond && time % period_ < period_ - kMicrosecond;
  }
  Nanos smooth_time_until(Nanos time) const {
    return period_ == 0 ? time : time / period_ * smooth_ + std::min(time % period_, smooth_);
  }

 private:
  Nanos period_;
  Nanos smooth_;
};

bool draws(const Phase& phase) { return phase.state == AppState::kForeground && phase.conditions.fps > 0; }

void add_frames(const Phase& phase, Interval part, std::vector<Nanos>& frames) {
  const Conditions& conditions = phase.conditions;
  const double period = std::ceil(conditions.refresh_hz / conditions.fps) * kSecond / conditions.refresh_hz;
  const Janks janks(conditions);
  for (auto index = static_cast<std::int64_t>(static_cast<double>(part.start) / period);; ++index) {
    const double exact = index == 0 ? 0 : static_cast<double>(index) * period;
    const Nanos time = std::llround(std::min(exact, static_cast<double>(kMaxTime)));
    if (time >= part.end) return;
    if (time >= part.start && !janks.hide(time)) frames.push_back(time);
  }
}

void add_usage(const Phase& phase, Interval part, Usage& usage) {
  const Conditions& conditions = phase.conditions;
  const double seconds = to_seconds(part.length());
  const double share = phase.state == AppState::kBackground ? kBackgroundShare : 0;
  const double active = phase.state == AppState::kForeground ? seconds : share * seconds;
  const Janks janks(conditions);
  const double drawing =
      draws(phase) ? to_seconds(janks.smooth_time_until(part.end) - janks.smooth_time_until(part.start)) : 0;
  const double game = active * conditions.game_cpu / 100;
  const double cpu = active * conditions.cpu / 100 + game;
  const double renderer = drawing * conditions.gpu_renderer / 100;
  const double tiler = drawing * conditions.gpu_tiler / 100;
  const double joules =
      kIdleWatts * seconds + kCoreWatts * cpu + kRendererWatts * renderer + kTilerWatts * tiler;
  usage.cpu_seconds += cpu;
  usage.game_seconds += game;
  usage.renderer_seconds += renderer;
  usage.tiler_seconds += tiler;
  usage.disk_bytes += active * conditions.disk_kb_per_s * 1024;
  usage.network_bytes += active * conditions.network_kb_per_s * 1024;
  usage.joules += joules;
  if (conditions.link != Link::kUsb) usage.battery_joules += joules;
}

}  // namespace

AppModel::AppModel(Scenario scenario) : steps_(std::move(scenario)) {
  if (steps_.empty()) steps_.emplace_back();
  if (!steps_[0].app) steps_[0].app = AppState::kForeground;
  build_phases();
}

void AppModel::build_phases() {
  phases_.clear();
  Phase phase{.pid = kFirstPid - 1};
  for (const Step& step : steps_) {
    const bool was_alive = phase.app_alive();
    phase = {step.at, step.conditions, step.app.value_or(phase.state), phase.pid, phase.launched};
    if (phase.app_alive() && !was_alive) {
      ++phase.pid;
      phase.launched = step.at;
    }
    phases_.push_back(phase);
  }
}

template <class Visit>
void AppModel::for_each_part(Interval window, const Visit& visit) const {
  const std::scoped_lock lock(mutex_);
  for (std::size_t i = 0; i < phases_.size() && phases_[i].start < window.end; ++i) {
    const Interval part =
        window.clipped_to({phases_[i].start, i + 1 < phases_.size() ? phases_[i + 1].start : kMaxTime});
    if (!part.empty()) visit(phases_[i], part);
  }
}

Phase AppModel::at(Nanos time) const {
  const std::scoped_lock lock(mutex_);
  return *(std::partition_point(phases_.begin() + 1, phases_.end(),
                                [&](const Phase& phase) { return phase.start <= time; }) -
           1);
}

std::vector<Nanos> AppModel::frames(Interval window) const {
  if (const std::scoped_lock lock(mutex_); !shown_.empty())
    return {std::ranges::lower_bound(shown_, window.start), std::ranges::lower_bound(shown_, window.end)};
  std::vector<Nanos> frames;
  for_each_part(window, [&](const Phase& phase, Interval part) {
    if (draws(phase)) add_frames(phase, part, frames);
  });
  return frames;
}

Usage AppModel::usage(Interval window) const {
  Usage usage;
  for_each_part(window, [&](const Phase& phase, Interval part) { add_usage(phase, part, usage); });
  return usage;
}

double AppModel::memory_bytes(Nanos time) const {
  const Phase now = at(time);
  if (!now.app_alive()) return 0;
  double megabytes = now.conditions.memory_mb;
  for_each_part({now.launched, time}, [&](const Phase& phase, Interval part) {
    megabytes += phase.conditions.leak_mb_per_s * to_seconds(part.length());
  });
  return megabytes * kMegabyte;
}

std::vector<Phase> AppModel::state_changes(Interval window) const {
  const std::scoped_lock lock(mutex_);
  std::vector<Phase> changes;
  for (std::size_t i = 1; i < phases_.size(); ++i) {
    if (window.contains(phases_[i].start) && phases_[i].state != phases_[i - 1].state)
      changes.push_back(phases_[i]);
  }
  return changes;
}

void AppModel::set_state(Nanos time, AppState state) {
  const std::scoped_lock lock(mutex_);
  const auto later = std::partition_point(steps_.begin() + 1, steps_.end(),
                                          [&](const Step& step) { return step.at <= time; });
  steps_.insert(later, Step{time, (later - 1)->conditions, state});
  build_phases();
}

void AppModel::set_conditions(Nanos time, const Conditions& conditions) {
  const std::scoped_lock lock(mutex_);
  steps_.insert(std::ranges::upper_bound(steps_, time, {}, &Step::at), Step{time, conditions});
  build_phases();
}

void AppModel::show_frame(Nanos time) {
  const std::scoped_lock lock(mutex_);
  shown_.push_back(time);
}

}  // namespace frameowl::sim
