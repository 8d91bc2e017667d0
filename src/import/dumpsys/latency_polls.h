#pragma once

#include <span>

#include "import/dumpsys/latency.h"
#include "model/run.h"

namespace frameowl::dumpsys {

constexpr std::size_t kMaxLayers = 100;

// Adds an app for each layer, in which a frame that stands in several polls counts once. The dumps do not
// name their layer: polls are of different ones where they disagree about a time that both cover.
// Returns the time of the last frame of a layer that stood still from then on, for many polls.
std::optional<Nanos> add_polls(std::span<const Latency> polls, Run& run);

}  // namespace frameowl::dumpsys
