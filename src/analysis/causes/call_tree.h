#pragma once

#include <span>
#include <vector>

#include "analysis/frames/trace_view.h"

namespace frameowl {

// What the threads did in the legs of a critical path, and what those did that its largest shares waited for.
std::vector<Call> call_tree(const TraceView& view, std::span<const Work> legs, std::span<const Share> shares);

}  // namespace frameowl
