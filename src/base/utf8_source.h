#pragma once

#include <memory>

#include "base/byte_source.h"

namespace frameowl {

// A text as UTF-8 without a byte order mark. Windows PowerShell's `>` writes UTF-16 with one.
std::unique_ptr<ByteSource> as_utf8(std::unique_ptr<ByteSource> text);

}  // namespace frameowl
