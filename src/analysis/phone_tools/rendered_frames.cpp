#include <algorithm>
#include <map>

#include "analysis/causes/own_pace.h"
#include "analysis/frames/frame_times.h"
#include "analysis/frames/pace_judge.h"
#include "analysis/phone_tools/parts.h"
#include "analysis/phone_tools/stages.h"
#include "catalog/engines.h"

namespace frameowl::phone_tools {
namespace {

constexpr Nanos kFrozenFrame = 700 * kMillisecond;
// Displays refresh at 24 to 240 Hz.
constexpr Nanos kLongestPeriod = kSecond / 24;
constexpr Nanos kShortestPeriod = kSecond / 240;
constexpr std::int64_t kRenderThreadFlag = 2;
constexpr std::int64_t kSkippedFlag = 8;
constexpr std::size_t kMostWindowsAtOnce = 16;

// A frame, with the row that it was made from.
struct Row {
  const RenderedFrame* source;
  const Surface* surface;
  Frame frame;
};

// Before Android 12 no row has it. The closest vsyncs show it, if the app ever drew at 50 FPS or more.
std::optional<Nanos> measure_period(const Rows& source) {
  std::vector<Nanos> steps;
  for (const Surface* const surface : source.surfaces) {
    for (std::size_t i = 1; i < surface->rendered.size(); ++i) {
      const Nanos step = surface->rendered[i].intended_vsync - surface->rendered[i - 1].intended_vsync;
      if (step >= kShortestPeriod && step <= 21 * kMillisecond) steps.push_back(step);
    }
  }
  std::ranges::sort(steps);
  // One step that no other is like proves nothing.
  const auto first = std::ranges::adjacent_find(steps, [](Nanos a, Nanos b) { return b - a <= a / 20; });
  if (first == steps.end()) return std::nullopt;
  return first[(std::upper_bound(first, steps.end(), *first + *first / 20) - first) / 2];
}

Verdict judge(const RenderedFrame& row, std::optional<Nanos> deadline) {
  // A window's first frame, and one drawn in software, is not expected to be in time.
  if ((row.flags & ~kRenderThreadFlag) != 0 || row.completed == 0) return Verdict::kUnknown;
  const Nanos end = row.deadline ? row.gpu_completed.value_or(row.completed) : row.completed;
  if (deadline) return end >= *deadline ? Verdict::kLate : Verdict::kOnTime;
  const Nanos duration = end - row.intended_vsync;
  if (duration < kShortestPeriod) return Verdict::kOnTime;
  return duration > kLongestPeriod ? Verdict::kLate : Verdict::kUnknown;
}

Frame frame_of(const RenderedFrame& row, StringId layer, std::optional<Nanos> period) {
  Frame frame = {.layer = layer, .token = row.vsync_id, .source = FrameSource::kFramestats};
  frame.has_picture = (row.flags & kSkippedFlag) == 0 && row.completed > 0;
  frame.span = {row.intended_vsync, frame.has_picture ? row.completed : row.intended_vsync};
  frame.due = row.intended_vsync;
  frame.deadline = row.deadline || !period ? row.deadline : row.intended_vsync + *period;
  frame.verdict = judge(row, frame.deadline);
  if (frame.missed()) frame.blame = Blame::kApp;
  if (!frame.has_picture) return frame;
  frame.present = row.present;
  if (row.input > 0 && row.commands > row.input && (row.flags & kRenderThreadFlag) == 0)
    frame.ui = Work{kNone, {row.input, row.commands}};
  if (row.sync > 0 && row.swap > row.sync) frame.render_time = row.swap - row.sync;
  return frame;
}

// The newest frames of a dump have not been shown yet, and some phones never say when one was.
bool has_presents(const std::vector<Row>& rows) {
  const auto count = [&](auto fits) { return std::ranges::count_if(rows, fits, &Row::frame); };
  const auto presents = count([](const Frame& frame) { return frame.present.has_value(); });
  return presents > 1 && 4 * presents >= 3 * count([](const Frame& frame) { return frame.has_picture; });
}

std::vector<FrameStep> steps_of(const Run& run, std::span<Row> rows, bool by_present,
                                std::optional<Nanos> measured_period) {
  std::vector<FrameStep> steps;
  constexpr Nanos kNoFrame = -1;
  Nanos last_shown = kNoFrame;
  Nanos busy_until = 0;
  bool paused = false;
  Nanos last_vsync = rows.front().source->intended_vsync;
  for (auto& [row, surface, frame] : rows) {
    const Nanos period = row->period.value_or(measured_period.value_or(kLongestPeriod));
    const Interval since = {std::exchange(last_vsync, row->intended_vsync), row->intended_vsync};
    if (!since.empty() && !run.saw(Source::kFrames, since)) last_shown = kNoFrame;
    paused |= is_rest({row->intended_vsync - busy_until, period});
    busy_until = std::max({busy_until, frame.span.end, row->sync_queued});
    if ((row->flags & kSkippedFlag) != 0) {
      // One that found nothing to draw in good time held nothing up.
      paused |= busy_until - row->intended_vsync <= period;
      continue;
    }
    std::optional<Nanos> shown = by_present ? frame.present : frame.span.end;
    if (!frame.has_picture) shown.reset();
    if (shown && *shown <= last_shown) continue;
    if (shown && last_shown != kNoFrame) steps.push_back({&frame, {last_shown, *shown}, paused});
    last_shown = shown.value_or(kNoFrame);
    paused = false;
  }
  return steps;
}

// The rows of each window stand together.
Pacing pacing_of(const Run& run, std::vector<Row>& rows, bool by_present, std::optional<Nanos> period) {
  std::vector<std::vector<FrameStep>> layers;
  for (auto from = rows.begin(); from != rows.end();) {
    const auto to =
        std::find_if(from, rows.end(), [&](const Row& row) { return row.surface != from->surface; });
    layers.push_back(steps_of(run, {from, to}, by_present, period));
    from = to;
  }
  return measure_pacing(time_steps(layers));
}

void apply_target(std::vector<Row>& rows, std::optional<Nanos> period, double target_fps) {
  std::vector<Frame*> frames;
  std::map<const Frame*, Nanos> periods;
  frames.reserve(rows.size());
  for (Row& row : rows) {
    frames.push_back(&row.frame);
    periods[&row.frame] = std::max<Nanos>(0, row.source->period.value_or(period.value_or(0)));
  }
  hold_to_target(frames, target_fps, [&](const Frame& frame) { return periods.at(&frame); });
}

// A late frame that starts before the one before it has ended joins its incident.
void explain(std::vector<Row>& rows, App& app) {
  std::vector<const RenderedFrame*> on_time;
  std::vector<double> durations;
  for (const Row& row : rows) {
    if (row.frame.verdict != Verdict::kOnTime) continue;
    on_time.push_back(row.source);
    durations.push_back(to_ms(row.frame.span.length()));
  }
  app.typical_frame_ms = Distribution(std::move(durations)).median();
  const Stages stages(on_time);
  const Row* before = nullptr;
  // Those still being drawn.
  std::vector<const RenderedFrame*> unjudged;
  for (Row& row : rows) {
    std::erase_if(unjudged, [&](const RenderedFrame* one) { return one->completed <= row.frame.span.start; });
    if (row.frame.verdict == Verdict::kUnknown && unjudged.size() < kMostWindowsAtOnce)
      unjudged.push_back(row.source);
    if (!row.frame.missed()) continue;
    if (row.frame.is_held_back) {
      const Share share = share_of_holding_back(row.frame);
      row.frame.incident = app.incidents.size();
      app.incidents.push_back({Incident::Kind::kFrame, row.frame.span, share.lost, {share}, 1});
      before = nullptr;
      continue;
    }
    const bool joins = before != nullptr && row.frame.span.start < before->frame.span.end;
    if (!joins) app.incidents.push_back({.span = row.frame.span});
    Incident& incident = app.incidents.back();
    incident.span.end = std::max(incident.span.end, row.frame.span.end);
    ++incident.frames;
    stages.add_losses(*row.source, joins ? before->source : nullptr, unjudged, incident);
    row.frame.incident = app.incidents.size() - 1;
    before = &row;
  }
}

void count(const std::vector<Row>& rows, std::optional<Nanos> period, App& app) {
  std::map<Verdict, double> verdicts;
  std::vector<double> durations;
  std::vector<double> overruns;
  std::vector<double> rates;
  double frozen = 0;
  for (const auto& [row, surface, frame] : rows) {
    ++verdicts[frame.verdict];
    frozen += frame.span.length() > kFrozenFrame ? 1 : 0;
    if (const auto known = row->period ? row->period : period) rates.push_back(1 / to_seconds(*known));
    if (!frame.has_picture || (row->flags & ~kRenderThreadFlag) != 0) continue;
    durations.push_back(to_ms(frame.span.length()));
    if (frame.deadline) overruns.push_back(to_ms(frame.span.end - *frame.deadline));
  }
  FrameSummary& summary = app.summary;
  summary.frames = static_cast<double>(rows.size());
  summary.unjudged = verdicts[Verdict::kUnknown];
  const bool is_judged = rows.empty() || *summary.unjudged < *summary.frames;
  summary.late = summary.slow = is_judged ? verdicts[Verdict::kLate] : Measured::missing("no-deadline");
  summary.dropped = summary.stuffed = Measured::missing("no-frame-timeline");
  summary.frozen = frozen;
  summary.overrun_ms = for_percentiles(std::move(overruns));
  summary.refresh_hz = Distribution(std::move(rates)).median();
  add_percentiles("frame_duration_", "_ms", std::move(durations), app.more_values);
}

}  // namespace

void add_rendered_frames(const Rows& source, Interval window, App& app) {
  if (source.surfaces.empty() || source.surfaces.front()->rendered.empty()) return;
  const std::optional<Nanos> period = measure_period(source);
  std::vector<Row> rows;
  for (const Surface* const surface : source.surfaces) {
    for (const RenderedFrame& row : surface->rendered) {
      if (window.contains(row.intended_vsync))
        rows.push_back({&row, surface, frame_of(row, surface->name, row.period ? row.period : period)});
    }
  }
  app.summary.timed_by_present = has_presents(rows);
  app.summary.pacing = pacing_of(source.run, rows, app.summary.timed_by_present, period);
  std::ranges::stable_sort(rows, {}, [](const Row& row) { return row.frame.span.start; });
  if (source.target_fps) apply_target(rows, period, *source.target_fps);
  explain(rows, app);
  count(rows, period, app);
  for (const Row& row : rows) app.frames.push_back(row.frame);
  app.summary.pace = typical_pace(app.frames, app.summary.refresh_hz);
  app.engine = catalog::engine_named("views");

  if (std::ranges::any_of(rows, [](const Row& row) { return !row.source->deadline; })) {
    app.notes.push_back(period ? say("These rows have no deadline, so a frame counts as late when it takes a "
                                     "whole vsync period.")
                               : say("These rows have no deadline and do not show the refresh rate, so only "
                                     "a frame that is late "
                                     "on any display counts as late."));
  }
  if (!app.incidents.empty())
    app.notes.push_back(
        say("A stage's time includes any wait in it, as for a lock, another process or a CPU."));
}

}  // namespace frameowl::phone_tools
