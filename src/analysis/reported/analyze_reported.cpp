#include "analysis/reported/analyze_reported.h"

#include <fmt/core.h>

#include <algorithm>

#include "analysis/reported/parts.h"
#include "base/words.h"

namespace frameowl {
namespace {

void add_losses(const Run& trace, Interval window, std::vector<Problem>& problems) {
  for (const Loss& loss : trace.capture.losses) {
    if (loss.kind == Loss::Kind::kCutFile) {
      problems.push_back(
          {"cut-file", "The file is cut off, so only what was whole is analyzed. Save it again.", true});
    } else {
      problems.push_back(
          {"damaged-data", fmt::format("{} could not be read.", counted(loss.count, "row")), true});
    }
  }
  const Reported& reported = *trace.reported;
  std::size_t gaps = 0;
  Nanos lost = 0;
  for (const Interval gap : reported.gaps) {
    gaps += gap.overlaps(window) ? 1 : 0;
    lost = std::min(kMaxTime, lost + gap.clipped_to(window).length());
  }
  if (gaps > 0) {
    problems.push_back(
        {"polls-apart",
         fmt::format("Frames may be missing from {} between polls, {} in all. The phone keeps only "
                     "about 120 frames: poll twice a second, or use frameowl record.",
                     counted(gaps, "gap"), duration_text(lost)),
         true});
  }
  if (!reported.early_end.empty() && window.end >= trace.span.end) {
    problems.push_back(
        {"disconnected",
         fmt::format("The run ended early: {}. Check the cable, and record again.", reported.early_end),
         true});
  }
}

std::string how_to_see_causes(const Run& trace) {
  const std::string& format = trace.capture.format;
  if (format == "xctrace") {
    return "An export shows when, but not which code was at fault. For that, open the trace in Instruments, "
           "with the Time Profiler.";
  }
  if (format == "macrobenchmark") {
    return "These results do not show why a frame was slow. For that, analyze the .perfetto-trace files that "
           "Macrobenchmark left beside them.";
  }
  return "A dump does not show which code was at fault, or what it waited for. For that, record with "
         "frameowl trace.";
}

// Such a file tells the stage of a frame, and nothing finer.
std::vector<Cause> visible_causes(const Reported& reported) {
  using enum Cause;
  if (reported.has_hitches) return {kUiWork, kRenderWork, kGpu};
  std::vector<Cause> causes;
  for (const ReportedApp& app : reported.apps) {
    for (const ReportedSurface& surface : app.surfaces) {
      if (surface.rendered.empty()) continue;
      causes.insert(causes.end(), {kUiWork, kRenderWork, kTextureUpload, kBufferWait});
      // Before Android 12, a row of framestats has no time of the GPU.
      if (surface.rendered.front().deadline) causes.push_back(kGpu);
    }
  }
  return causes;
}

Health health_of(const Run& trace, Interval window) {
  Health health;
  add_losses(trace, window, health.problems);
  health.complete = health.problems.empty();
  for (const std::string& remark : trace.reported->remarks) health.problems.push_back({"remark", remark});
  health.problems.push_back({"missing-source", how_to_see_causes(trace)});
  health.unchecked_causes = causes_besides(visible_causes(*trace.reported));
  return health;
}

App app_of(const Run& trace, const ReportedApp& source, Interval window, bool has_end) {
  const Reported& reported = *trace.reported;
  App app = {.name = source.name, .pid = source.pid, .summary = unmeasured_frames("no-frame-times")};
  app.typical_frame_ms = Measured::missing("no-frame-work");
  const bool is_export = trace.capture.format == "xctrace";
  reported::add_rendered_frames(source, window, app);
  reported::add_shown_frames(source, is_export ? FrameSource::kDisplay : FrameSource::kLatency, window, app);
  if (window.start <= trace.span.start && window.end > trace.span.end) {
    reported::add_totals(source, app);
  } else if (!source.totals.empty()) {
    app.notes.emplace_back("The totals of gfxinfo have no times, so --from and --to leave them out.");
  }
  // A display that stands for itself has no hitches of its own: they are listed by process.
  if (source.pid != 0 || source.surfaces.empty() || reported.apps.size() == 1) {
    const Interval observed = has_end ? window : window.clipped_to(trace.span);
    const bool is_exact = has_end || reported.has_duration;
    if (reported.has_hitches) reported::add_hitches(source, observed, is_exact, app);
    if (reported.has_hangs) reported::add_hangs(source, observed, is_exact, app);
    if (reported.has_hitches || reported.has_hangs)
      app.more_values.push_back({"observed_s", to_seconds(observed.length())});
  }
  if (source.benchmark) reported::add_benchmark(*source.benchmark, app);
  app.culprits = rank_culprits(app.incidents);
  return app;
}

}  // namespace

void reported::add_percentiles(std::string_view prefix, std::string_view suffix, const Distribution& values,
                               std::vector<NamedValue>& to) {
  for (const int percent : {50, 90, 95, 99})
    to.push_back({fmt::format("{}p{}{}", prefix, percent, suffix), values.percentile(percent)});
}

Analysis analyze_reported(const Run& trace, Interval window, bool has_end) {
  Analysis analysis = {window, health_of(trace, window)};
  for (const ReportedApp& source : trace.reported->apps)
    analysis.apps.push_back(app_of(trace, source, window, has_end));
  return analysis;
}

}  // namespace frameowl
