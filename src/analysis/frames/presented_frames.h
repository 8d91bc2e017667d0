#pragma once

#include <span>
#include <vector>

#include "analysis/result/app.h"
#include "model/run.h"

// Frames of which only the arrival on the screen is known: those of a recording, a dump or an export.
namespace frameowl {

// Of those that were shown in the range, which was watched. It lacks the refresh rate.
FrameSummary summarize_presents(std::span<const Present> all, Interval range);

std::vector<Frame> list_presents(const Run& run, const Surface& surface, Interval window);

}  // namespace frameowl
