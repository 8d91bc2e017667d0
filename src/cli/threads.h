#pragma once

#include "base/error.h"

namespace frameowl::cli {

// The value of --threads.
inline unsigned thread_count(int asked) {
  if (asked < 1 || asked > 256)
    throw Error(Error::Kind::kUsage, "--threads is out of range", "Give 1 to 256.");
  return static_cast<unsigned>(asked);
}

}  // namespace frameowl::cli
