#pragma once

#include <memory>

#include "base/byte_source.h"
#include "model/run.h"

namespace frameowl {

// For a recording that is packed or piped. A temporary copy lives as long as Capture::attachment_file.
Run read_streamed_recording(ByteSource& source);

}  // namespace frameowl
