#pragma once

#include <vector>

#include "analysis/causes/critical_path.h"

namespace frameowl {

// Turns spans into shares by cause and culprit, in the order that Incident::breakdown promises.
// Shares too small to matter are left out.
std::vector<Share> break_down(const TraceView& view, const CriticalPath& path,
                              const std::vector<PathSpan>& spans);

// The same for all the time of those stretches, with nothing taken off.
std::vector<Share> shares_of(const TraceView& view, Pipeline pipeline, std::span<const Work> legs);

}  // namespace frameowl
