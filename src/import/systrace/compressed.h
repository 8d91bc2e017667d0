#pragma once

#include <memory>

#include "base/byte_source.h"

namespace frameowl::systrace {

// The text inside the output of `atrace -z`, or null for any other file. `file` must outlive it.
std::unique_ptr<ByteSource> open_compressed(ByteSource& file);

}  // namespace frameowl::systrace
