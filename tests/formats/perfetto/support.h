#pragma once

#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "formats/perfetto/reader.h"
#include "formats/perfetto/writer/trace_writer.h"

namespace frameowl::perfetto::writer {

Trace read(std::string_view bytes, const ReadOptions& options = {});
inline Trace read(const TraceWriter& writer) { return read(writer.bytes()); }

// The model as text that does not depend on its ids.
using Lines = std::vector<std::string>;

// `life` counts the threads that had the tid, from 0.
const Thread& thread_of(const Trace& trace, std::int64_t tid, int life = 0);

// "tid name in pid", and "pid name uid".
Lines threads(const Trace& trace);
Lines processes(const Trace& trace);
// "name start-end", indented by depth; the end is left out where there is none.
Lines slices(const Trace& trace, std::int64_t tid, int life = 0);
// "start state", and what else is known.
Lines states(const Trace& trace, std::int64_t tid, int life = 0);
Lines binder_calls(const Trace& trace, std::int64_t tid, int life = 0);
// "start tid", with 0 for idle.
Lines runs(const Trace& trace, std::size_t cpu);
// "kind owner name: time=value ...", sorted.
Lines counters(const Trace& trace);
// "pid track/name start-end".
Lines async_slices(const Trace& trace);
Lines frames(const Trace& trace);
Lines profile(const Trace& trace);
Lines losses(const Trace& trace);

// All of the above but the losses.
Lines describe(const Trace& trace);

}  // namespace frameowl::perfetto::writer
