#pragma once

#include <span>

#include "import/dumpsys/latency.h"
#include "model/reported.h"

namespace frameowl::dumpsys {

constexpr std::size_t kMaxLayers = 100;

// An app for each layer, in which a frame that stands in several polls counts once. The dumps do not name
// their layer: polls are of different ones where they disagree about a time that both cover.
Reported merge_polls(std::span<const Latency> polls);

}  // namespace frameowl::dumpsys
