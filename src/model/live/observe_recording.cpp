#include "model/live/observe_recording.h"

#include <algorithm>
#include <utility>

#include "catalog/reasons.h"
#include "model/live/ios_events.h"
#include "model/live/traced_time.h"
#include "model/presents.h"

namespace frameowl {
namespace {

namespace reason = metrics::reason;

constexpr Nanos kLongestWarmup = 4 * kSecond;
// An app loses its layer up to this long before the phone is seen to have closed or hidden it.
constexpr Nanos kLongestLeaving = 3 * kSecond;
// Frames that are on their way when the phone is let go: a layer gets a last poll, but swaps are streamed.
constexpr Nanos kUnpolledEnd = 250 * kMillisecond;
constexpr Nanos kUnstreamedEnd = kSecond;

constexpr std::string_view kNoAnswer = "no-answer";
constexpr std::string_view kSourceFailed = "source-failed";

// Seconds in a row that have one reason; none for those that were watched.
std::vector<Gap> stretches_of(const Run& run, const Series& watch) {
  std::vector<Gap> stretches;
  for (std::size_t place = 0; place < watch.reasons.size(); ++place) {
    std::string_view why = watch.reason_names[watch.reasons[place]];
    if (why == reason::kNoFrames || why == reason::kTooFewValues) why = {};
    const Interval second = run.span_of(watch, place);
    if (stretches.empty() || stretches.back().reason != why || stretches.back().span.end != second.start) {
      stretches.push_back({second, why});
    } else {
      stretches.back().span.end = second.end;
    }
  }
  return stretches;
}

// The problem that a missing value stands for.
std::string_view problem_of(std::string_view why) {
  if (why == reason::kDisconnected || why == reason::kDamaged) return why;
  if (why == reason::kEventsLost) return "frames-lost";
  return why == reason::kStale ? kNoAnswer : kSourceFailed;
}

// Empty if no frames were due. `before` and `after` are the stretches beside it, or null.
std::string_view loss_in(const Gap& stretch, const Gap* before, const Gap* after) {
  const std::string_view why = stretch.reason;
  if (why == reason::kNotRunning || why == reason::kNotForeground) return {};
  if (why == reason::kWarmup) return stretch.span.length() > kLongestWarmup ? kNoAnswer : "";
  if (why != reason::kNoLayer) return problem_of(why);
  const bool was_drawing = before != nullptr && before->reason.empty();
  const bool came_back = after != nullptr && after->reason.empty();
  return was_drawing && (came_back || stretch.span.length() > kLongestLeaving) ? kSourceFailed : "";
}

// Returns whether the phone offered frames at all.
bool follow_watch(const Run& run, const Series& watch, Observed& frames) {
  const std::vector<Gap> stretches = stretches_of(run, watch);
  bool is_offered = stretches.empty();
  std::string_view loss;
  for (std::size_t index = 0; index < stretches.size(); ++index) {
    const Gap& stretch = stretches[index];
    if (stretch.reason.empty()) {
      loss = {};
      frames.see(stretch.span);
    } else {
      loss = loss_in(stretch, index > 0 ? &stretch - 1 : nullptr,
                     index + 1 < stretches.size() ? &stretch + 1 : nullptr);
      loss.empty() ? frames.excuse(stretch.span) : frames.lose(stretch.span, loss);
    }
    is_offered |= loss != kSourceFailed && (stretch.reason != reason::kWarmup || stretches.size() == 1);
  }

  // No tick tells of the last second and the rest.
  const Interval tail = {stretches.empty() ? 0 : stretches.back().span.end, run.span.end};
  const Nanos known = run.capture.live->frames_known_until;
  const bool was_watched = !stretches.empty() && stretches.back().reason.empty();
  loss.empty() ? frames.excuse(tail) : frames.lose(tail, loss);
  if (known == 0 || !was_watched) return is_offered;
  frames.see(tail.clipped_to({0, known}));
  // Letting go of the phone takes time too, in which no more was due.
  if (run.capture.live->duration - known > (run.surfaces[0].is_display ? kUnstreamedEnd : kUnpolledEnd))
    frames.lose({std::max(known, tail.start), tail.end}, kNoAnswer);
  return is_offered;
}

// The engine gives a frame time only where it missed no frame, even if they came too late for their tick.
void see_frame_times(std::span<const Present> presents, Observed& frames) {
  Interval unbroken;
  for (const Present& frame : presents) {
    if (!has_frame_time(frame) || &frame == presents.data()) {
      frames.see(unbroken);
      unbroken.start = frame.time - (has_frame_time(frame) ? *frame.frame_time : 0);
    }
    unbroken.end = frame.time + 1;
  }
  frames.see(unbroken);
}

// A second was missed if no series has a value for it, and some series blames the link.
Observed observe_series(const Run& run, const Series* watch) {
  std::vector<char> measured(run.ticks.size());
  std::vector<std::string_view> losses(run.ticks.size());
  for (const Series& series : run.series) {
    std::vector<std::string_view> problems = series.reason_names;
    for (std::string_view& why : problems) {
      const bool blames_link =
          why == reason::kStale || why == reason::kDisconnected || why == reason::kDamaged;
      why = blames_link && &series != watch ? problem_of(why) : "";
    }
    for (std::size_t place = 0; place < series.reasons.size(); ++place) {
      const std::uint8_t why = series.reasons[place];
      if (why == 0) measured[series.first_tick + place] = 1;
      if (!problems[why].empty()) losses[series.first_tick + place] = problems[why];
    }
  }
  Observed observed;
  observed.excuse({run.ticks.empty() ? 0 : run.ticks.back(), run.span.end});
  for (std::size_t tick = 0; tick < run.ticks.size(); ++tick) {
    const Interval second = {run.ticks[tick] - kTickPeriod, run.ticks[tick]};
    if (measured[tick] != 0) {
      observed.see(second);
    } else {
      losses[tick].empty() ? observed.excuse(second) : observed.lose(second, losses[tick]);
    }
  }
  return observed;
}

void doubt_disputed_frames(const Run& run, Observed& frames) {
  std::optional<Nanos> from;
  for (const Mark& mark : run.marks) {
    if (mark.kind == ios_events::kFramesDisputed && !from) from = mark.time;
    if (mark.kind == ios_events::kFramesAgree && from)
      frames.doubt({*std::exchange(from, std::nullopt), mark.time}, ios_events::kFramesDisputed);
  }
  if (from) frames.doubt({*from, std::max(run.span.end, *from + 1)}, ios_events::kFramesDisputed);
}

// What no source saw.
std::vector<Gap> gaps_of_all(const Run& run, std::span<const Interval> damaged) {
  std::vector<Gap> gaps;
  for (const Mark& mark : run.marks) {
    const bool is_away = !gaps.empty() && gaps.back().span.end == kMaxTime;
    if (mark.kind == "disconnected" && !is_away)
      gaps.push_back({{mark.time, kMaxTime}, reason::kDisconnected});
    if (mark.kind == "reconnected" && is_away)
      gaps.back().span.end = std::max(mark.time, gaps.back().span.start + 1);
  }
  const Nanos end = run.span.end;
  if (!gaps.empty() && gaps.back().span.end == kMaxTime)
    gaps.back().span.end = std::max(end, gaps.back().span.start + 1);
  for (const Interval span : damaged)
    gaps.push_back({{span.start, std::max(span.end, span.start + 1)}, reason::kDamaged});

  const RecordingInfo& info = *run.capture.live;
  // Of a run without a set end, at least the next second was due.
  const Interval rest = {end, std::max(info.planned_duration, end + kTickPeriod)};
  if (info.state != RecordingInfo::State::kFinished) {
    gaps.push_back({rest, info.state == RecordingInfo::State::kRunning ? "still-running" : "interrupted"});
  } else if (info.duration < info.planned_duration) {
    gaps.push_back({{end, std::max(info.planned_duration, end + 1)}, "ended-early"});
  }
  if (run.ticks.empty()) gaps.push_back({{0, std::max<Nanos>(end, 1)}, "empty"});
  return gaps;
}

}  // namespace

void observe_recording(Run& run, const Series* watch, std::span<const Interval> damaged) {
  run.observed[Source::kSeries] = observe_series(run, watch);
  const std::span<const Present> presents = run.surfaces[0].presents;
  Observed frames;
  // Without a metric of frames, a pause cannot be told from a loss, and only the series can show one.
  if (watch == nullptr) frames.excuse(run.span);
  const bool is_offered = watch != nullptr && follow_watch(run, *watch, frames);
  see_frame_times(presents, frames);
  doubt_disputed_frames(run, frames);
  if (is_offered || !presents.empty()) run.observed[Source::kFrames] = std::move(frames);
  if (std::optional<Observed> traced = observe_tracing(run))
    run.observed[Source::kScheduling] = std::move(*traced);
  for (const Gap& gap : gaps_of_all(run, damaged)) {
    for (auto& [source, observed] : run.observed) observed.lose(gap.span, gap.reason);
  }
}

}  // namespace frameowl
