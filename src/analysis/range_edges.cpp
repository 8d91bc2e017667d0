#include "analysis/range_edges.h"

#include <algorithm>

namespace frameowl {

void keep_frames_in(Interval window, App& app) {
  const auto cut = std::ranges::find_if(app.frames, [&](const Frame& frame) {
    return frame.missed() && frame.span.start < window.start && frame.span.end > window.start;
  });
  if (cut != app.frames.end()) {
    app.notes.push_back(
        say("The range starts {:.1f} ms into a late frame of {:.1f} ms, which counts where it began. Start "
            "earlier to see its cause.",
            to_ms(window.start - cut->span.start), to_ms(cut->span.length())));
  }
  std::erase_if(app.frames, [&](const Frame& frame) { return !window.contains(frame.span.start); });
}

void limit_incidents_to(Interval window, Interval whole, App& app) {
  // The run's own ends cut nothing off.
  const Interval range = {window.start > whole.start ? window.start : -kMaxTime,
                          window.end <= whole.end ? window.end : kMaxTime};
  bool has_changed = false;
  for (Incident& incident : app.incidents) {
    const Nanos held = incident.span.clipped_to(range).length();
    if (held == incident.span.length() || incident.lost <= held) continue;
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
