#pragma once

#include <optional>
#include <vector>

#include "analysis/result/app.h"
#include "model/run.h"

// Frames of which only the arrival on the screen is known: those of a recording, a dump or an export. They
// are judged against the target if there is one, else by when the phone says they were due, else by the pace
// of a game.
namespace frameowl {

// Of those that were shown in the range, which was watched. It lacks the refresh rate.
FrameSummary summarize_presents(const Run& run, const Surface& surface, Interval range,
                                std::optional<double> target_fps);

// An incident without a cause for each frame of the range that was late, or is a jank and has no verdict.
std::vector<Incident> late_presents(const Run& run, const Surface& surface, Interval range,
                                    std::optional<double> target_fps);

std::vector<Frame> list_presents(const Run& run, const Surface& surface, Interval window,
                                 std::optional<double> target_fps = {});

}  // namespace frameowl
