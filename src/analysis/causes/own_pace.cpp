#include "analysis/causes/own_pace.h"

namespace frameowl {

void mark_own_cap(const Frame& frame, std::vector<PathSpan>& spans) {
  const Pace& pace = frame.pace;
  if (frame.source != FrameSource::kSwap || !pace.is_steady ||
      frame.span.length() > pace.kept + std::max(pace.kept / 4, pace.is_uneven() ? pace.period : 0))
    return;
  Nanos for_vsync = 0;
  for (const PathSpan& span : spans) for_vsync += span.basis == Basis::kLateVsync ? span.time.length() : 0;
  for (PathSpan& span : spans) {
    if (span.basis == Basis::kLateVsync && for_vsync <= pace.period) span.weight = 0;
    if (span.basis != Basis::kLateVsync && !is_timer_pause(span)) continue;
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
