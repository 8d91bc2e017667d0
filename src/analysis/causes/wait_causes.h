#pragma once

#include <optional>
#include <string_view>
#include <utility>

#include "analysis/frames/trace_view.h"

// What the name of a slice or of a kernel function says about the time spent under it.
namespace frameowl {

// The cause of the time that a thread runs, or sleeps, inside a slice with that role.
std::optional<Cause> cause_of_running(SliceRole role);
std::optional<Cause> cause_of_sleeping(SliceRole role);

// Why no buffer was free during `wait`, and the thread that shows it: the GPU or SurfaceFlinger if it was
// busy for too long around then, else only Cause::kBufferWait.
std::pair<Cause, ThreadId> who_held_buffers(const TraceView& view, const Work& wait);

// The cause of an uninterruptible sleep in that kernel function.
Cause cause_in_kernel(std::string_view function);

}  // namespace frameowl
