#pragma once

#include <memory>

#include "base/byte_source.h"
#include "model/run.h"

namespace frameowl {

Run trace_of(Recording recording);

// For a recording that is packed or piped. A temporary copy lives as long as
// Run::recording.
Run read_streamed_recording(ByteSource& source);

}  // namespace frameowl
