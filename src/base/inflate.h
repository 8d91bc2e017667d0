#pragma once

#include <memory>

#include "base/byte_source.h"

namespace frameowl {

// The data of a zlib or gzip stream. Unlike libarchive, this checks gzip's checksum.
std::unique_ptr<ByteSource> open_inflated(std::unique_ptr<ByteSource> packed);

}  // namespace frameowl
