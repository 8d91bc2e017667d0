#pragma once

#include <memory>

#include "base/byte_source.h"

// Readers that go once through `packed`, so that it may be a pipe, or cut short.
namespace frameowl {

std::unique_ptr<ByteSource> open_zstd(std::unique_ptr<ByteSource> packed);

// The one file in the archive. Folders, links and what macOS adds do not count.
std::unique_ptr<ByteSource> open_zip(std::unique_ptr<ByteSource> packed);
std::unique_ptr<ByteSource> open_tar(std::unique_ptr<ByteSource> packed);

}  // namespace frameowl
