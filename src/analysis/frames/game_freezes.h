#pragma once

#include "analysis/frames/trace_view.h"
#include "analysis/result/analysis.h"

namespace frameowl {

// A game has a frame due at all times. Time in which it drew nothing, and that is no late frame, is a
// possible freeze until it was paused, lost its surface or ended. The system's own games, such as a
// wallpaper, count only if `is_named`.
void check_game_freezes(const TraceView& view, bool is_named, Analysis& analysis);

}  // namespace frameowl
