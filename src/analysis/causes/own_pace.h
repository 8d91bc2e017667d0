#pragma once

#include <vector>

#include "analysis/causes/path_span.h"
#include "analysis/frames/trace_view.h"
#include "analysis/result/incident.h"

// The time that an app lets pass on purpose.
namespace frameowl {

inline bool is_timer_pause(const PathSpan& span) {
  return span.cause == Cause::kSleep && (span.basis == Basis::kTimer || span.basis == Basis::kCap);
}

// In a swap that took no longer than those around it, sleeps by a timer are the app's frame cap. So are its
// waits for vsync if it lets one go by; else those only follow from work that missed one, and count for
// nothing. But while the GPU could have taken no more frames, both kinds of wait are the GPU's time.
void mark_own_cap(const TraceView& view, const Frame& frame, std::vector<PathSpan>& spans);

// The whole cause of a frame that was held back.
Share share_of_holding_back(const Frame& frame);

}  // namespace frameowl
