#include "analysis/frames/presented_frames.h"

#include <algorithm>
#include <map>

#include "model/presents.h"

namespace frameowl {
namespace {

// Late if it was shown after it was due; unknown where the phone does not say when that was.
Verdict verdict_by_slack(const Present& frame) {
  if (!frame.slack) return Verdict::kUnknown;
  return *frame.slack < 0 ? Verdict::kLate : Verdict::kOnTime;
}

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

FrameSummary summarize_presents(std::span<const Present> all, Interval range) {
  const std::span<const Present> frames = presents_in(all, range);
  const auto count = [&](Verdict verdict) {
    return static_cast<double>(std::ranges::count(frames, verdict, verdict_by_slack));
  };
  FrameSummary summary = unmeasured_frames("no-deadline");
  summary.frames = static_cast<double>(frames.size());
  summary.unjudged = count(Verdict::kUnknown);
  if (*summary.unjudged < *summary.frames) summary.late = count(Verdict::kLate);
  summary.frozen = Measured::missing("no-frame-work");
  summary.timed_by_present = true;
  summary.pacing = meter_of(all, frames).result();
  if (frames.empty()) summary.pacing.small_jank = summary.pacing.jank = summary.pacing.big_jank = 0.0;
  return summary;
}

std::vector<Frame> list_presents(const Run& run, const Surface& surface, Interval window) {
  const std::span<const Present> presents = presents_in(surface.presents, window);
  const std::map<Nanos, StringId> layers = layers_of(run, surface);
  std::vector<Frame> frames;
  frames.reserve(presents.size());
  for (const Present& present : presents) {
    Frame& frame = frames.emplace_back();
    frame.layer = std::prev(layers.upper_bound(present.time))->second;
    frame.source = surface.is_display ? FrameSource::kDisplay : FrameSource::kLatency;
    frame.verdict = verdict_by_slack(present);
    if (has_frame_time(present)) frame.frame_time = present.frame_time;
    frame.span = {present.time - frame.frame_time.value_or(0), present.time};
    frame.present = present.time;
    if (present.slack) frame.deadline = present.time + *present.slack;
  }
  return frames;
}

}  // namespace frameowl
