#include "analysis/frames/slack.h"

#include <algorithm>
#include <cstdlib>
#include <vector>

#include "analysis/frames/busy_periods.h"
#include "analysis/frames/engines_of.h"

namespace frameowl {
namespace {

constexpr std::size_t kSlackNeighbours = 15;

// For each frame at a kept pace: whether a thread that makes it, or the GPU, was busy nearly all of its time.
std::vector<bool> frames_without_slack(const TraceView& view, const catalog::Engine& engine,
                                       std::span<const Frame> frames) {
  const std::vector<ThreadId> stages = stage_threads(view, frames[0].process, engine);
  std::vector<ThreadId> gpu_timers = view.trace.processes[frames[0].process].threads;
  std::erase_if(gpu_timers, [&](ThreadId id) { return view.thread_name(id) != "GPU completion"; });
  std::vector<bool> full(frames.size());
  for (std::size_t at = 0; at < frames.size(); ++at) {
    const Frame& frame = frames[at];
    if (frame.pace.basis != Pace::Basis::kKept) continue;
    const Nanos most = frame.span.length() - frame.span.length() / 10;
    const auto never_rests = [&](ThreadId id) {
      const std::optional<StateTimes> times = view.state_times({id, frame.span});
      return times && times->running + times->runnable > most;
    };
    full[at] =
        never_rests(frame.render->thread) || std::ranges::any_of(stages, never_rests) ||
        std::ranges::any_of(gpu_timers, [&](ThreadId id) { return busy_time(view, id, frame.span) > most; });
  }
  return full;
}

double share_around(const std::vector<bool>& flags, std::size_t at) {
  const auto first = static_cast<std::ptrdiff_t>(at - std::min(at, kSlackNeighbours));
  const auto last = static_cast<std::ptrdiff_t>(std::min(flags.size(), at + kSlackNeighbours + 1));
  return static_cast<double>(std::count(flags.begin() + first, flags.begin() + last, true)) /
         static_cast<double>(last - first);
}

// No phone's display is slower than 60 Hz at its best.
Pace pace_without_cap(Nanos period) {
  return period > 0 ? Pace{.interval = period, .basis = Pace::Basis::kDisplay}
                    : Pace{.interval = kSecond / 60, .basis = Pace::Basis::kLeast};
}

}  // namespace

void replace_forced_paces(const TraceView& view, const catalog::Engine& engine, std::span<Frame> frames) {
  if (frames.empty()) return;
  const std::vector<bool> full = frames_without_slack(view, engine, frames);
  if (std::find(full.begin(), full.end(), true) == full.end()) return;
  std::vector<std::size_t> at_ease;
  for (std::size_t at = 0; at < frames.size(); ++at) {
    const Pace& pace = frames[at].pace;
    if (pace && pace.is_steady && !pace.is_out_of_reach() && !full[at] && share_around(full, at) < 0.25)
      at_ease.push_back(at);
  }
  for (std::size_t at = 0; at < frames.size(); ++at) {
    Pace& pace = frames[at].pace;
    if (pace.basis != Pace::Basis::kKept) continue;
    const double share = share_around(full, at);
    const bool is_forced = share > 0.5;
    // Where such a stretch begins or ends, a frame may have its pace without keeping it.
    const bool is_at_edge =
        share > 0.25 && std::abs(frames[at].span.length() - pace.interval) > pace.interval / 10;
    if (!is_forced && !is_at_edge && !full[at]) continue;
    const auto is_no_slower = [&](const Pace& other) {
      return other && other.interval <= pace.interval + pace.interval / 33;
    };
    const auto next = std::ranges::lower_bound(at_ease, at);
    Pace meant = next != at_ease.begin() ? frames[*(next - 1)].pace : Pace();
    if (!is_no_slower(meant) && next != at_ease.end()) meant = frames[*next].pace;
    if (!is_no_slower(meant) && is_forced) meant = pace_without_cap(pace.period);
    if (!meant || meant.interval >= pace.interval) continue;
    pace.interval = meant.interval;
    pace.basis = meant.basis;
  }
}

}  // namespace frameowl
