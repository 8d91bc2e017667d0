#pragma once

#include "base/byte_source.h"
#include "formats/xctrace/tables.h"
#include "model/trace.h"

namespace frameowl::xctrace {

// Displayed surfaces, hitches and hangs, as Trace::reported. Throws for an export without such a table.
Trace read_trace(ByteSource& source, Contents contents = {});

}  // namespace frameowl::xctrace
