#pragma once

#include "base/byte_source.h"
#include "import/xctrace/tables.h"
#include "model/run.h"

namespace frameowl::xctrace {

// Displayed surfaces, hitches and hangs. Throws for an export without such a table.
Run read_trace(ByteSource& source, Contents contents = {});

}  // namespace frameowl::xctrace
