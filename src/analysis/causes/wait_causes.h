#pragma once

#include <string_view>
#include <utility>

#include "analysis/frames/trace_view.h"

// What lay behind a wait.
namespace frameowl {

// Why no buffer was free during `wait`, and the thread that shows it: the GPU or SurfaceFlinger if it was
// busy for too long around then, else only Cause::kBufferWait.
std::pair<Cause, ThreadId> who_held_buffers(const TraceView& view, const Work& wait);

// Why SurfaceFlinger did not take the process's finished frame at `vsync`: the GPU, itself, or not known.
Cause who_held_up_screen(const TraceView& view, ProcessId process, Nanos vsync);

// The cause of an uninterruptible sleep in that kernel function.
Cause cause_in_kernel(std::string_view function);

}  // namespace frameowl
