#include <algorithm>

#include "base/interval_set.h"
#include "output/analysis/id_words.h"
#include "output/analysis/text_parts.h"

namespace frameowl::summary_text {
namespace {

// Then late_percent is not simply the late frames' share of all.
bool has_dropped_or_unjudged(const FrameSummary& summary) {
  return (summary.dropped && *summary.dropped > 0) || (summary.unjudged && *summary.unjudged > 0);
}

Message late_frames_text(const FrameSummary& summary) {
  if (*summary.frames == 0) return say("no frames drawn");
  const Message frames = say_count(*summary.frames, "{} frame", "{} frames");
  if (summary.late && has_dropped_or_unjudged(summary))
    return say("{:.0f} of {} late", *summary.late, frames);
  if (summary.late)
    return say("{:.0f} of {} late ({:.1f}%)", *summary.late, frames, 100 * *summary.late / *summary.frames);
  if (summary.timed_by_present && summary.pacing.jank)
    return say_joined({frames, say_count(*summary.pacing.jank, "{} jank", "{} janks")});
  return say("{}, with no deadline to judge by", frames);
}

bool is_some(const Measured& count) { return count && *count > 0; }

}  // namespace

Message verdict_of(const App& app) {
  const FrameSummary& summary = app.summary;
  std::vector<Message> parts;
  if (!app.iterations.empty())
    parts.push_back(say_count(static_cast<double>(app.iterations.size()), "{} iteration", "{} iterations"));
  // The count of late frames says little without the rate, unless that is the display's.
  const bool has_own_pace = summary.pace.basis != Pace::Basis::kDisplay || summary.pace.is_out_of_reach();
  if (summary.pace && has_own_pace && summary.pacing.fps)
    parts.push_back(say("{:.0f} FPS", *summary.pacing.fps));
  if (summary.frames) parts.push_back(late_frames_text(summary));
  if (const Measured frames = value_of(app, "flutter_frames")) {
    parts.push_back(say("{} by Flutter's count: {} over its budget in the build, {} in the raster",
                        say_count(*frames, "{} frame", "{} frames"),
                        number(value_of(app, "flutter_builds_over_budget"), 0),
                        number(value_of(app, "flutter_rasters_over_budget"), 0)));
  }
  if (const Measured hitches = value_of(app, "hitches"))
    parts.push_back(say_count(*hitches, "{} hitch", "{} hitches"));
  const Measured hangs = summary.stalls ? value_of(app, "hangs") : summary.stalls;
  if (hangs) parts.push_back(say_count(*hangs, "{} hang", "{} hangs"));
  if (parts.empty()) {
    parts.push_back(app.processes.empty()
                        ? say("frames were not measured ({})", reason_text(summary.frames.reason()))
                        : say("frames were not recorded"));
  }
  if (is_some(summary.dropped)) parts.push_back(say("{:.0f} dropped", *summary.dropped));
  if (is_some(summary.stuffed))
    parts.push_back(say("{:.0f} queued behind others (stuffed)", *summary.stuffed));
  if (is_some(summary.frozen)) parts.push_back(say("{:.0f} frozen (over 700 ms)", *summary.frozen));
  if (summary.late && is_some(summary.unjudged)) parts.push_back(say("{:.0f} not judged", *summary.unjudged));
  if (const Measured percent = late_percent(summary); percent && has_dropped_or_unjudged(summary))
    parts.back() = say("{} ({:.1f}% of those judged were late or dropped)", parts.back(), *percent);
  if (hangs && *summary.stalls > *hangs)
    parts.push_back(say_count(*summary.stalls - *hangs, "{} shorter delay", "{} shorter delays"));
  if (!hangs && is_some(summary.stalls)) {
    const bool is_of_engine = std::ranges::any_of(app.incidents, [](const Incident& one) {
      return one.kind == Incident::Kind::kStall && one.top().culprit.place.role == Place::Role::kWorker &&
             one.top().culprit.engine != nullptr;
    });
    parts.push_back(
        is_of_engine ? say_count(*summary.stalls, "{} stall", "{} stalls")
                     : say_count(*summary.stalls, "{} stall of the UI thread", "{} stalls of the UI thread"));
  }
  return say_joined(parts);
}

// The frame times of surfaces that draw side by side add up to more than the time that passed.
Nanos time_of_drawing(const App& app) {
  const Nanos sum = app.summary.pacing.drawing_time;
  const auto is_of_another = [&](const Frame& frame) {
    return frame.layer != app.frames[0].layer || frame.surface != app.frames[0].surface;
  };
  if (app.processes.empty() || std::ranges::none_of(app.frames, is_of_another)) return sum;
  IntervalSet drawing;
  for (const Frame& frame : app.frames) {
    const Nanos shown = frame.present.value_or(frame.span.end);
    if (frame.frame_time) drawing.add({shown - *frame.frame_time, shown});
  }
  return drawing.empty() ? sum : std::min(sum, drawing.length_in({-kMaxTime, kMaxTime}));
}

void add_statistics(TerminalText& out, const App& app) {
  const FrameSummary& summary = app.summary;
  const Pacing& pacing = summary.pacing;
  const Distribution& times = pacing.frame_time_ms;
  if (!pacing.fps) {
    out.labelled(
        say("FPS"),
        times.size() == 0
            ? say("not measured: no two frames were drawn in a row")
            : say("not measured: too few frames were drawn in a row; the longest time between two was {} ms",
                  number(times.max())));
  } else {
    const Message rate = say("{} over {:.2f} s of drawing; 1% low {}", number(pacing.fps),
                             to_seconds(time_of_drawing(app)), number(pacing.fps_low_1pct));
    out.labelled(say("FPS"),
                 summary.refresh_hz ? say("{}; display at {:.0f} Hz", rate, *summary.refresh_hz) : rate);
    out.labelled(say("Frame time"),
                 say("median {} ms, P90 {}, P99 {}, longest {}; deviation {}, jitter {}",
                     number(times.median()), number(times.percentile(90)), number(times.percentile(99)),
                     number(times.max()), number(times.standard_deviation()), number(pacing.jitter_ms)));
  }
  if (pacing.stutter_percent) {
    out.labelled("PerfDog", say("SmallJank {:.0f}, Jank {:.0f}, BigJank {:.0f}, Stutter {:.1f}%",
                                *pacing.small_jank, *pacing.jank, *pacing.big_jank, *pacing.stutter_percent));
  }
  if (const Distribution& overrun = summary.overrun_ms; overrun.size() > 0) {
    out.labelled(say("Overrun"),
                 say("median {:+.1f} ms, P90 {:+.1f}, P99 {:+.1f} (past the deadline; below 0 is early)",
                     *overrun.median(), *overrun.percentile(90), *overrun.percentile(99)));
  }
  // A game's UI thread makes none of its frames.
  const bool only_swaps =
      std::ranges::count(app.frames, FrameSource::kSwap, &Frame::source) == std::ssize(app.frames);
  if (const std::optional<StateTimes>& states = summary.ui_states;
      states && (app.frames.empty() || !only_swaps)) {
    out.labelled(say("UI thread"), say("in frames: running {:.0f} ms, waiting for a CPU {:.0f}, asleep "
                                       "{:.0f}, blocked in the kernel {:.0f}",
                                       to_ms(states->running), to_ms(states->runnable),
                                       to_ms(states->sleeping), to_ms(states->blocked)));
  }
}

}  // namespace frameowl::summary_text
