#pragma once

#include <memory>

#include "base/byte_source.h"
#include "model/trace.h"

namespace frameowl {

Trace trace_of(Recording recording);

// For a recording that is packed or piped. SQLite reads only files, so a temporary copy lives as long as
// Trace::recording.
Trace read_streamed_recording(ByteSource& source);

}  // namespace frameowl
