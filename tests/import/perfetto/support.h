#pragma once

#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "import/perfetto/reader.h"
#include "sim/perfetto_writer/trace_writer.h"

namespace frameowl::perfetto::writer {

Run read(std::string_view bytes, const ReadOptions& options = {});
inline Run read(const TraceWriter& writer) { return read(writer.bytes()); }

// The model as text that does not depend on its ids.
using Lines = std::vector<std::string>;

// `life` counts the threads that had the tid, from 0.
const Thread& thread_of(const Run& trace, std::int64_t tid, int life = 0);

// "tid name in pid", and "pid name uid".
Lines threads(const Run& trace);
Lines processes(const Run& trace);
// "name start-end", indented by depth; the end is left out where there is none.
Lines slices(const Run& trace, std::int64_t tid, int life = 0);
// "start state", and what else is known.
Lines states(const Run& trace, std::int64_t tid, int life = 0);
Lines binder_calls(const Run& trace, std::int64_t tid, int life = 0);
// "start tid", with 0 for idle.
Lines runs(const Run& trace, std::size_t cpu);
// "kind owner name: time=value ...", sorted.
Lines counters(const Run& trace);
// "pid track/name start-end".
Lines async_slices(const Run& trace);
Lines frames(const Run& trace);
Lines profile(const Run& trace);
Lines losses(const Run& trace);

// All of the above but the losses.
Lines describe(const Run& trace);

}  // namespace frameowl::perfetto::writer
