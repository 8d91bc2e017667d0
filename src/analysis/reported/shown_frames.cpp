#include <algorithm>

#include "analysis/reported/parts.h"

namespace frameowl::reported {

void add_shown_frames(const ReportedApp& source, FrameSource kind, Interval window, App& app) {
  if (source.surfaces.empty() || source.surfaces.front().shown.empty()) return;
  const ReportedSurface& surface = source.surfaces.front();
  std::vector<Segment> segments;
  for (const ShownFrame& shown : surface.shown) {
    if (!window.contains(shown.present)) continue;
    Frame frame = {.layer = surface.layer, .source = kind, .span = {shown.present, shown.present}};
    frame.present = shown.present;
    if (app.frames.empty() || shown.after_gap) {
      segments.emplace_back();
    } else {
      frame.span.start = *app.frames.back().present;
      frame.frame_time = segments.back().emplace_back(frame.span.length());
    }
    app.frames.push_back(frame);
  }

  FrameSummary& summary = app.summary = unmeasured_frames("no-deadline");
  summary.frames = summary.unjudged = static_cast<double>(app.frames.size());
  summary.frozen = Measured::missing("no-frame-work");
  summary.pacing = measure_pacing(segments);
  summary.timed_by_present = true;
  summary.refresh_hz = surface.period ? 1 / to_seconds(*surface.period) : Measured::missing("not-in-file");
  if (kind == FrameSource::kDisplay)
    app.notes.emplace_back("These are the frames of the whole display, whichever app drew them.");
  app.notes.emplace_back(
      "Only the times at which frames were shown are known, so a screen that stood still counts as one long "
      "frame.");
}

}  // namespace frameowl::reported
