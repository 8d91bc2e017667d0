#include "analysis/range_edges.h"

#include <algorithm>

namespace frameowl {

void keep_frames_in(Interval window, App& app) {
  std::erase_if(app.frames, [&](const Frame& frame) {
    return !window.contains(frame.span.start) && !(frame.missed() && frame.span.overlaps(window));
  });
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
    const double part = to_ms(held) / to_ms(incident.lost);
    incident.lost = 0;
    for (Share& share : incident.breakdown) {
      share.lost = static_cast<Nanos>(static_cast<double>(share.lost) * part);
      incident.lost += share.lost;
    }
    has_changed = true;
  }
  if (has_changed) app.culprits = rank_culprits(app.incidents);
}

}  // namespace frameowl
