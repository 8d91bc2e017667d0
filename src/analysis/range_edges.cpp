#include "analysis/range_edges.h"

#include <algorithm>

#include "analysis/frames/cut_frame.h"
#include "analysis/problems.h"

namespace frameowl {

std::vector<Frame> keep_frames_in(Interval window, App& app) {
  // Enough for three of each of many layers.
  constexpr std::size_t kLeadIn = 64;
  const auto is_outside = [&](const Frame& frame) {
    return !window.contains(frame.span.start) && !(frame.missed() && frame.span.overlaps(window));
  };
  const auto first = std::ranges::lower_bound(app.frames, window.start, {},
                                              [](const Frame& frame) { return frame.span.start; });
  std::vector<Frame> before;
  std::copy_if(first - std::min<std::ptrdiff_t>(first - app.frames.begin(), kLeadIn), first,
               std::back_inserter(before), is_outside);
  std::erase_if(app.frames, is_outside);
  return before;
}

void note_frame_cut_by(Interval window, const Run& run, Health& health) {
  constexpr Nanos kShortestFreeze = 500 * kMillisecond;
  for (const Surface& surface : run.surfaces) {
    const Present* const cut = long_frame_across(surface.presents, window.end);
    if (cut == nullptr) continue;
    health.problems.push_back(
        note(kEndsInLongFrame, to_ms(*cut->frame_time), to_seconds(cut->time - run.span.start)));
    const Interval held = Interval{cut->time - *cut->frame_time, cut->time}.clipped_to(window);
    if (held.length() < kShortestFreeze) continue;
    health.problems.push_back(note(kPossibleFreeze, to_seconds(held.start - run.span.start),
                                   to_seconds(held.end - run.span.start)));
  }
}

void limit_incidents_to(Interval window, Interval whole, App& app) {
  // The run's own ends cut nothing off.
  const Interval range = {window.start > whole.start ? window.start : -kMaxTime,
                          window.end <= whole.end ? window.end : kMaxTime};
  bool has_changed = false;
  for (Incident& incident : app.incidents) {
    const Nanos held = incident.span.clipped_to(range).length();
    if (held == incident.span.length()) continue;
    if (incident.lost <= held) {
      app.notes.push_back(say("The range holds only {:.1f} of the {:.1f} ms of a late frame or stall.",
                              to_ms(held), to_ms(incident.span.length())));
      continue;
    }
    app.notes.push_back(
        say("The range holds {:.1f} ms of a late frame or stall that lost {:.1f} ms. Only that much counts "
            "here, shared as in the whole of it.",
            to_ms(held), to_ms(incident.lost)));
    scale_to(held, incident);
    has_changed = true;
  }
  if (has_changed) app.culprits = rank_culprits(app.incidents);
}

}  // namespace frameowl
