#include "analysis/causes/leashes.h"

#include <algorithm>
#include <cstdlib>
#include <map>

#include "analysis/app_identity.h"
#include "base/text.h"

namespace frameowl {
namespace {

// The window manager's layers that hold others, and have no picture of their own.
bool is_leash(std::string_view layer) {
  return contains(layer, "leash") || contains(layer, "Leash") || contains(layer, "Task=") ||
         contains(layer, "Transition Root") || contains(layer, "ActivityRecord{");
}

bool has_do_frame(const TraceView& view, const SurfaceFrame& frame) {
  return std::ranges::any_of(view.trace.processes[frame.process].threads, [&](ThreadId id) {
    const Column<Slice>& slices = view.trace.threads[id].slices;
    const std::vector<SliceId>& do_frames = view.landmarks(id).do_frames;
    const auto next = std::ranges::upper_bound(do_frames, frame.actual.start, {},
                                               [&](SliceId one) { return slices[one].end; });
    return next != do_frames.end() && first_number(view.trace.strings[slices[*next].name]) == frame.token;
  });
}

}  // namespace

Leashes::Leashes(const TraceView& view) : view_(view) {
  const Run& run = view.trace;
  std::multimap<std::int64_t, const SurfaceFrame*> missed;
  for (const SurfaceFrame& frame : run.surface_frames) {
    const bool is_missed = (frame.jank & jank::kAppMissed) != 0 || frame.present == PresentType::kDropped;
    if (is_missed && is_leash(run.strings[frame.layer]) && !has_do_frame(view, frame))
      missed.emplace(frame.token, &frame);
  }
  if (missed.empty()) return;
  // Several apps draw for one vsync. One with a window of its own is meant before the system's bars, then the
  // one that finished with the leash.
  std::map<Key, std::tuple<bool, Nanos, ProcessId>> drawers;
  for (const SurfaceFrame& frame : run.surface_frames) {
    for (auto [entry, last] = missed.equal_range(frame.token); entry != last; ++entry) {
      const SurfaceFrame& leash = *entry->second;
      if (frame.process == leash.process || is_leash(run.strings[frame.layer])) continue;
      const std::tuple rank(is_system_layer(run.strings[frame.layer]),
                            std::abs(frame.actual.end - leash.actual.end), frame.process);
      auto& best = drawers.try_emplace({leash.process, leash.token}, rank).first->second;
      best = std::min(best, rank);
    }
  }
  for (const auto& [leash, drawer] : drawers) {
    lent_.insert(leash);
    late_.emplace(std::get<ProcessId>(drawer), leash.second);
  }
}

bool Leashes::is_lent(const Frame& frame) const {
  // Without a deadline its vsync was long past, and SurfaceFlinger makes up its times.
  return frame.token && (!frame.deadline || lent_.contains({frame.process, *frame.token})) &&
         is_leash(view_.trace.strings[frame.layer]);
}

bool Leashes::moved_one_late(const Frame& frame) const {
  return frame.token && late_.contains({frame.process, *frame.token});
}

}  // namespace frameowl
