#pragma once

#include <vector>

#include "analysis/frames/trace_view.h"
#include "analysis/result/app.h"
#include "catalog/engines.h"

// Which engine draws what.
namespace frameowl {

// Of a thread that swaps buffers. Never null.
const catalog::Engine* engine_of_swaps(const TraceView& view, ThreadId thread);
// Null for a frame of Android's Views.
const catalog::Engine* engine_of_frame(const TraceView& view, const Frame& frame);
// The one whose code the thread runs, if people wait for that as for the UI thread; else null.
const catalog::Engine* engine_that_stalls_on(const TraceView& view, ThreadId thread);
// The one that drew most of its frames, or without frames the one that it has. Null if nothing shows one.
const catalog::Engine* engine_of_app(const TraceView& view, const App& app);

std::vector<ThreadId> stage_threads(const TraceView& view, ProcessId process, const catalog::Engine& engine);
PaceRules pace_rules_of_swaps(const TraceView& view, ThreadId thread);

// The same for a run without threads, from the names of its layers and of its series of threads.
const catalog::Engine* engine_of_presents(const Run& run, const Surface& surface);
// Whether it is a game that had a frame due at all times in the range.
bool draws_throughout(const Run& run, const Surface& surface, Interval range);

// A recording keeps its culprits without their engine. This gives it back to those on that engine's threads.
void give_engine(const catalog::Engine* engine, std::vector<Incident>& incidents);

// The name of the thread whose CPU the series has; else empty.
std::string_view thread_of(const Series& series);

}  // namespace frameowl
