#include "analysis/causes/own_pace.h"

#include "analysis/frames/busy_periods.h"

namespace frameowl {
namespace {

bool is_between_frames(const PathSpan& span) {
  return span.basis == Basis::kLateVsync || is_timer_pause(span);
}

}  // namespace

void mark_own_cap(const TraceView& view, const Frame& frame, std::vector<PathSpan>& spans) {
  if (frame.source != FrameSource::kSwap) return;
  const Pace& pace = frame.pace;
  const Nanos length = frame.span.length();
  const bool is_usual =
      pace.is_steady && length <= pace.kept + std::max(pace.kept / 4, pace.is_uneven() ? pace.period : 0);
  const Nanos saturated =
      is_usual ? length / 100 * 85 : std::max(pace.interval + pace.interval / 4, length / 2);
  if (gpu_time(view, frame.process, frame.span) > saturated) {
    for (PathSpan& span : spans) {
      if (is_between_frames(span)) span = {span.time, span.weight, Cause::kGpu};
    }
    return;
  }
  if (!is_usual) return;
  Nanos for_vsync = 0;
  for (const PathSpan& span : spans) for_vsync += span.basis == Basis::kLateVsync ? span.time.length() : 0;
  for (PathSpan& span : spans) {
    if (span.basis == Basis::kLateVsync && for_vsync <= pace.period) span.weight = 0;
    if (!is_between_frames(span)) continue;
    span.cause = Cause::kSleep;
    span.basis = Basis::kCap;
    span.other = kNone;
  }
}

Share share_of_holding_back(const Frame& frame) {
  const bool is_apps = frame.blame == Blame::kApp;
  return {
      {.cause = is_apps ? Cause::kSleep : Cause::kCompositor, .form = is_apps ? "held-back" : "slow-display"},
      std::max<Nanos>(0, frame.frame_time.value_or(0) - frame.pace.interval),
      {},
      frame.span};
}

}  // namespace frameowl
