#pragma once

#include <cstddef>
#include <string_view>

#include "base/byte_source.h"
#include "model/run.h"

// The output of dumpsys, as someone saved it. The text must be UTF-8.
namespace frameowl::dumpsys {

constexpr std::size_t kMaxDumpBytes = std::size_t{64} << 20;
// A dump is told by this much of its start, since other dumps may stand before it.
constexpr std::size_t kHeadBytes = std::size_t{1} << 20;
// The simulated phone prints this line with its gfxinfo.
constexpr std::string_view kSimulatedLine = "Simulated by frameowl-sim";

bool looks_like_dump(std::string_view head);

// gfxinfo, graphicsstats or SurfaceFlinger --latency. Says why if the dump has no frames.
Run read_trace(ByteSource& source);

}  // namespace frameowl::dumpsys
