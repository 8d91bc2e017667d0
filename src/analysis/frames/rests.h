#pragma once

#include <optional>

#include "analysis/frames/trace_view.h"
#include "catalog/engines.h"

namespace frameowl {

// A still screen and a frozen one both swap nothing. It was still if the thread was idle, and so were its
// engine's other stages, the GPU and the threads that led to its waking. Returns when that rest between two
// swaps ended.
std::optional<Nanos> end_of_rest(const TraceView& view, const Work& gap, const catalog::Engine& engine,
                                 const Pace& pace);

// Whether a gap that would be late may have been a rest, which only scheduling data could tell.
bool may_be_a_rest(const TraceView& view, const Work& gap, const catalog::Engine& engine);

}  // namespace frameowl
