#include "analysis/frames/presented_frames.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "analysis/frames/engines_of.h"
#include "analysis/frames/pace_judge.h"
#include "analysis/frames/target.h"
#include "analysis/recording/columns.h"
#include "model/presents.h"

namespace frameowl {
namespace {

class PresentJudge {
 public:
  PresentJudge(const Run& run, const Surface& surface, Interval range, std::optional<double> target_fps)
      : run_(run),
        surface_(surface),
        refresh_(find_series(run, {"device.display.refresh_rate"})),
        has_target_(target_of(run, target_fps).has_value()),
        is_game_(draws_throughout(run, surface, range)),
        judge_(
            {.target_fps = target_of(run, target_fps), .may_be_video = !is_game_}, surface.presents.size(),
            [&surface](std::size_t at) { return surface.presents[at].frame_time.value_or(0); },
            [this](std::size_t at) { return period_at(surface_.presents[at].time); }, kFramesOfOnePace) {}

  // When it was due on the screen at the latest, if that is known.
  std::optional<Nanos> deadline(const Present& frame) {
    if (frame.slack && !has_target_) return frame.time + *frame.slack;
    if (!(has_target_ || is_game_) || !has_frame_time(frame)) return std::nullopt;
    const Pace& pace = judge_.at(index_of(frame), *frame.frame_time, true);
    return frame.time - *frame.frame_time + pace.longest(true);
  }

  Verdict verdict(const Present& frame) {
    const std::optional<Nanos> due = deadline(frame);
    if (!due) return Verdict::kUnknown;
    return frame.time > *due ? Verdict::kLate : Verdict::kOnTime;
  }

  // Of a frame that has a verdict.
  Nanos lateness(const Present& frame) {
    if (frame.slack && !has_target_) return -*frame.slack;
    return *frame.frame_time - judge_.at(index_of(frame), *frame.frame_time, true).interval;
  }

  // It has what the app kept even where no frame is judged.
  Pace usual_pace(std::span<const Present> frames) {
    std::vector<Pace> paces;
    for (std::size_t at = 0; at < frames.size(); at += 1 + frames.size() / kPacesSampled) {
      if (has_frame_time(frames[at])) paces.push_back(judge_.around(index_of(frames[at])));
    }
    Pace pace = typical_pace(std::move(paces));
    if (has_target_ || frames.empty()) return pace;
    if (frames[frames.size() / 2].slack && pace.period > 0) {
      pace.interval = pace.period;
      pace.basis = Pace::Basis::kDisplay;
    } else if (!is_game_) {
      pace.basis = Pace::Basis::kUnpaced;
    }
    return pace;
  }

 private:
  static constexpr std::size_t kFramesOfOnePace = 64;
  static constexpr std::size_t kPacesSampled = 32;

  std::size_t index_of(const Present& frame) const { return &frame - surface_.presents.data(); }

  Nanos period_at(Nanos time) const {
    if (refresh_ == nullptr) return surface_.period.value_or(0);
    const std::optional<Measured> hz =
        refresh_->at(std::ranges::lower_bound(run_.ticks, time) - run_.ticks.begin());
    return hz && *hz && **hz >= 1 && **hz <= 1000 ? std::llround(kSecond / **hz) : 0;
  }

  const Run& run_;
  const Surface& surface_;
  const Series* refresh_;
  bool has_target_;
  bool is_game_;
  PaceJudge judge_;
};

// By the time from which each is the app's. A layer's mark stands at its first frame; the first layer's, at
// the first poll.
std::map<Nanos, StringId> layers_of(const Run& run, const Surface& surface) {
  std::map<Nanos, StringId> layers = {{-kMaxTime, surface.name}};
  std::map<std::string_view, StringId> ids;
  for (const Mark& mark : run.marks) {
    if (mark.kind != "layer") continue;
    const bool is_first = ids.empty();
    for (StringId id = 0; is_first && id < run.strings.size(); ++id) ids[run.strings[id]] = id;
    layers[is_first ? -kMaxTime : mark.time] = ids[mark.text];
  }
  return layers;
}

}  // namespace

FrameSummary summarize_presents(const Run& run, const Surface& surface, Interval range,
                                std::optional<double> target_fps) {
  const std::span<const Present> all = surface.presents;
  const std::span<const Present> frames = presents_in(all, range);
  PresentJudge judge(run, surface, range, target_fps);
  std::size_t late = 0;
  std::size_t unjudged = 0;
  for (const Present& frame : frames) {
    const Verdict verdict = judge.verdict(frame);
    late += verdict == Verdict::kLate ? 1 : 0;
    unjudged += verdict == Verdict::kUnknown ? 1 : 0;
  }
  FrameSummary summary = unmeasured_frames("no-deadline");
  summary.frames = static_cast<double>(frames.size());
  summary.unjudged = static_cast<double>(unjudged);
  if (unjudged < frames.size()) summary.late = static_cast<double>(late);
  summary.pace = judge.usual_pace(frames);
  summary.frozen = Measured::missing("no-frame-work");
  summary.timed_by_present = true;
  summary.pacing = meter_of(all, frames).result();
  if (frames.empty()) summary.pacing.small_jank = summary.pacing.jank = summary.pacing.big_jank = 0.0;
  return summary;
}

std::vector<Incident> late_presents(const Run& run, const Surface& surface, Interval range,
                                    std::optional<double> target_fps) {
  const std::span<const Present> frames = presents_in(surface.presents, range);
  PresentJudge judge(run, surface, range, target_fps);
  JankJudge janks = judge_before(surface.presents, frames);
  std::vector<Incident> late;
  for (const Present& frame : frames) {
    const std::optional<Nanos> usual = janks.last_frame_time();
    const bool is_jank = janks.judge(frame.frame_time.get()) >= JankClass::kJank;
    const Verdict verdict = judge.verdict(frame);
    if (verdict == Verdict::kOnTime || (verdict == Verdict::kUnknown && !is_jank)) continue;
    const Nanos lost = verdict == Verdict::kLate ? judge.lateness(frame) : *frame.frame_time - *usual;
    if (lost <= 0) continue;
    const Interval span = {frame.time - std::max(lost, frame.frame_time.value_or(0)), frame.time};
    late.push_back({Incident::Kind::kFrame, span, lost, {Share{{.form = kUnexplainedForm}, lost}}, 1});
  }
  return late;
}

std::vector<Frame> list_presents(const Run& run, const Surface& surface, Interval window,
                                 std::optional<double> target_fps) {
  const std::span<const Present> presents = presents_in(surface.presents, window);
  const std::map<Nanos, StringId> layers = layers_of(run, surface);
  PresentJudge judge(run, surface, window, target_fps);
  std::vector<Frame> frames;
  frames.reserve(presents.size());
  for (const Present& present : presents) {
    Frame& frame = frames.emplace_back();
    frame.layer = std::prev(layers.upper_bound(present.time))->second;
    frame.source = surface.is_display ? FrameSource::kDisplay : FrameSource::kLatency;
    frame.verdict = judge.verdict(present);
    if (has_frame_time(present)) frame.frame_time = present.frame_time.get();
    frame.span = {present.time - frame.frame_time.value_or(0), present.time};
    frame.present = present.time;
    frame.deadline = judge.deadline(present);
  }
  return frames;
}

}  // namespace frameowl
