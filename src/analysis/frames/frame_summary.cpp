#include "analysis/frames/frame_summary.h"

#include <algorithm>
#include <cstdlib>

#include "analysis/bound/bound_of.h"
#include "analysis/frames/engines_of.h"
#include "analysis/frames/frame_times.h"
#include "analysis/frames/latches.h"
#include "analysis/frames/pace_judge.h"

namespace frameowl {
namespace {

constexpr Nanos kFrozenFrame = 700 * kMillisecond;

std::optional<StateTimes> total_ui_states(const TraceView& view, const App& app, Interval window) {
  std::optional<StateTimes> total;
  for (const ProcessId process : app.processes) {
    for (const ThreadId thread : view.trace.processes[process].threads) {
      for (const SliceId id : view.landmarks(thread).do_frames) {
        const Interval span = view.trace.threads[thread].slices[id].interval();
        const std::optional<StateTimes> one =
            window.contains(span.start) ? view.state_times({thread, span}) : std::nullopt;
        if (!one) continue;
        const StateTimes sum = total.value_or(StateTimes());
        total = {sum.running + one->running, sum.runnable + one->runnable, sum.sleeping + one->sleeping,
                 sum.blocked + one->blocked};
      }
    }
  }
  return total;
}

Measured count_stalls(const Run& trace, const App& app) {
  const bool is_seen = std::ranges::any_of(app.processes, [&](ProcessId process) {
    return !trace.sched_span.empty() || !trace.threads[trace.processes[process].main_thread].slices.empty();
  });
  if (!app.has_ui_thread || !is_seen) return Measured::missing("no-ui-thread-data");
  return static_cast<double>(std::ranges::count(app.incidents, Incident::Kind::kStall, &Incident::kind));
}

void count_verdicts(const TraceView& view, const std::vector<Frame>& frames, FrameSummary& summary) {
  const auto count = [&](auto fits) { return static_cast<double>(std::ranges::count_if(frames, fits)); };
  const auto count_verdict = [&](Verdict verdict) {
    return count([=](const Frame& one) { return one.verdict == verdict; });
  };
  summary.frames = static_cast<double>(frames.size());
  summary.unjudged = count_verdict(Verdict::kUnknown);
  summary.frozen = count([&](const Frame& frame) {
    const bool may_be_a_pause = frame.source == FrameSource::kSwap && !frame.due;
    return !may_be_a_pause && (frame.source == FrameSource::kTimeline || !view.has_hole(frame.span)) &&
           frame.span.end - std::min(frame.span.start, frame.due.value_or(kMaxTime)) > kFrozenFrame;
  });
  if (!frames.empty() && *summary.unjudged == *summary.frames && summary.overrun_ms.size() == 0) {
    summary.late = summary.dropped = summary.stuffed = summary.slow = Measured::missing("no-deadline");
    return;
  }
  summary.late = count_verdict(Verdict::kLate);
  const bool only_swaps =
      !frames.empty() && count([](const Frame& one) { return one.source < FrameSource::kSwap; }) == 0;
  summary.stuffed = only_swaps ? Measured::missing("no-frame-timeline") : count_verdict(Verdict::kStuffed);
  summary.slow = count([](const Frame& frame) { return frame.deadline && frame.span.end > *frame.deadline; });
  // Only SurfaceFlinger knows what it dropped.
  summary.dropped = frames.empty() || summary.timed_by_present ? count_verdict(Verdict::kDropped)
                                                               : Measured::missing("no-frame-timeline");
}

// The summary names only the usual pace.
void note_other_paces(const Pace& usual, App& app) {
  std::vector<Nanos> others;
  for (const Frame& frame : app.frames) {
    if (frame.source == FrameSource::kSwap && frame.verdict != Verdict::kUnknown &&
        std::abs(frame.pace.interval - usual.interval) > usual.interval / 10)
      others.push_back(frame.pace.interval);
  }
  if (others.empty()) return;
  std::ranges::sort(others);
  app.notes.push_back(
      say("The pace changed: {} of the frames were judged against another, typically {:.0f} FPS. "
          "--target-fps holds all to one.",
          others.size(), 1 / to_seconds(others[others.size() / 2])));
}

// A jank is told by the frames before it, so the window has those that it adds to its lead-in.
void count_janks_after(std::vector<Frame> lead_in, const TraceView& view, const std::vector<Frame>& frames,
                       Pacing& pacing) {
  if (lead_in.empty() || frames.empty()) return;
  const Pacing before = measure_pacing(measure_frame_times(view, lead_in));
  lead_in.insert(lead_in.end(), frames.begin(), frames.end());
  std::ranges::stable_sort(lead_in, {}, [](const Frame& frame) { return frame.span.start; });
  const Pacing both = measure_pacing(measure_frame_times(view, lead_in));
  if (!both.jank || both.drawing_time <= before.drawing_time) return;
  const auto or_none = [](const Measured& value) { return value ? *value : 0; };
  for (const auto count : {&Pacing::small_jank, &Pacing::jank, &Pacing::big_jank})
    pacing.*count = std::max(or_none(pacing.*count), *(both.*count) - or_none(before.*count));
  const auto stutter_of = [&](const Pacing& one) {
    return or_none(one.stutter_percent) * to_ms(one.drawing_time);
  };
  pacing.stutter_percent =
      *pacing.jank == 0 ? 0
                        : std::max(stutter_of(pacing), stutter_of(both) - stutter_of(before)) /
                              to_ms(std::max(pacing.drawing_time, both.drawing_time - before.drawing_time));
}

}  // namespace

FrameSummary summarize_frames(const TraceView& view, App& app, Interval window, std::vector<Frame> lead_in) {
  FrameSummary summary;
  std::vector<double> overruns;
  std::vector<double> rates;
  for (const Frame& frame : app.frames) {
    summary.timed_by_present |= frame.source == FrameSource::kTimeline;
    if (frame.deadline) overruns.push_back(to_ms(frame.span.end - *frame.deadline));
    if (const std::optional<Nanos> period = view.vsync.period_at(frame.span.start)) {
      rates.push_back(1 / to_seconds(*period));
    } else if (frame.source == FrameSource::kChoreographer && frame.deadline) {
      rates.push_back(1 /
                      to_seconds(frame.pace.period > 0 ? frame.pace.period : *frame.deadline - *frame.due));
    }
  }
  summary.overrun_ms = Distribution(std::move(overruns));
  summary.refresh_hz = Distribution(std::move(rates)).median();
  summary.pacing = measure_pacing(measure_frame_times(view, app.frames));
  count_janks_after(std::move(lead_in), view, app.frames, summary.pacing);
  summary.pace = typical_pace(app.frames, summary.refresh_hz);
  note_other_paces(summary.pace, app);
  summary.bound = traced_bound(view, app);
  app.engine = engine_of_app(view, app);
  summary.stalls = count_stalls(view.trace, app);
  summary.ui_states = total_ui_states(view, app, window);

  if (app.frames.empty() && view.trace.surface_frames.empty() && !view.names.has(SliceRole::kDoFrame)) {
    summary.frames = summary.late = summary.dropped = summary.stuffed = summary.unjudged = summary.slow =
        summary.frozen = Measured::missing("no-frame-source");
  } else {
    count_verdicts(view, app.frames, summary);
  }
  if (summary.overrun_ms.size() < Pacing::kEnoughFrameTimes) summary.overrun_ms = {};
  if (const auto hidden = std::ranges::count_if(app.frames, is_hidden_by_buffer); hidden > 0) {
    app.notes.push_back(
        say_count(hidden, "{} frame took longer than its budget and is not late: a spare buffer hid it.",
                  "{} frames took longer than their budget and are not late: a spare buffer hid them."));
  }
  return summary;
}

}  // namespace frameowl
