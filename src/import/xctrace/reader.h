#pragma once

#include "base/byte_source.h"
#include "import/xctrace/tables.h"
#include "model/run.h"

namespace frameowl::xctrace {

// The simulator puts this near the start of each table, since a table can be read without its contents.
constexpr std::string_view kSimulatedComment = "<!-- Simulated by frameowl-sim -->";

// Displayed surfaces, hitches, hangs, and what threads did. Throws for an export without such a table.
Run read_trace(ByteSource& source, Contents contents = {}, unsigned threads = 1);

}  // namespace frameowl::xctrace
