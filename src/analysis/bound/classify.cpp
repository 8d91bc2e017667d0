#include <algorithm>
#include <cmath>
#include <tuple>
#include <utility>

#include "analysis/bound/bound_of.h"

namespace frameowl {
namespace {

using Limit = std::pair<Bound::Kind, Bound::Cap>;

// Shares of the frame: that of a stage which never rests, and that of a wait which is no chance.
constexpr double kSaturated = 0.85;
constexpr double kClearWait = 0.1;

Limit capped_by(Bound::Cap cap) { return {Bound::Kind::kCapped, cap}; }

Limit busier_of(const FrameLoad& load) {
  return {load.gpu > load.cpu ? Bound::Kind::kGpu : Bound::Kind::kCpu, Bound::Cap::kUncapped};
}

Limit limit_by_waits(const FrameLoad& load, const FrameLoad::Path& path) {
  const double busiest = std::max(load.cpu, load.gpu);
  if (path.timer >= kClearWait * load.interval && path.timer >= path.gpu)
    return capped_by(Bound::Cap::kTimer);
  // A wait inside a swap may be for the display, which a GPU that is mostly idle shows.
  if (path.gpu >= 2 * kClearWait * load.interval && (load.gpu == 0 || load.gpu >= load.interval / 2))
    return {Bound::Kind::kGpu, Bound::Cap::kUncapped};
  // Work that misses a vsync waits for the next, which is no cap.
  if (load.period > 0 && !load.meets_target && load.interval > 1.5 * load.period &&
      busiest > load.interval - load.period)
    return busier_of(load);
  if (path.work >= kSaturated * load.interval) return {Bound::Kind::kCpu, Bound::Cap::kUncapped};
  if (path.vsync + path.gpu >= kClearWait * load.interval) return capped_by(Bound::Cap::kVsync);
  return {Bound::Kind::kUnknown, Bound::Cap::kUncapped};
}

Limit limit_of(const FrameLoad& load) {
  if (load.period > 0 && std::abs(load.interval - load.period) <= load.period / 20)
    return capped_by(Bound::Cap::kDisplay);
  if (std::max(load.cpu, load.gpu) >= kSaturated * load.interval) {
    const bool has_timer = load.path && load.path->timer >= kClearWait * load.interval && load.gpu < load.cpu;
    return has_timer ? capped_by(Bound::Cap::kTimer) : busier_of(load);
  }
  if (load.path) return limit_by_waits(load, *load.path);
  return load.is_steady_and_seen ? capped_by(Bound::Cap::kUnknown)
                                 : Limit(Bound::Kind::kUnknown, Bound::Cap::kUncapped);
}

}  // namespace

void classify(const FrameLoad& load, Bound& bound) {
  std::tie(bound.kind, bound.cap) = limit_of(load);
  bound.fps = 1000 / (bound.cap == Bound::Cap::kDisplay ? load.period : load.interval);
}

}  // namespace frameowl
