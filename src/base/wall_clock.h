#pragma once

#include <chrono>
#include <cstdint>

#include "base/units.h"

namespace frameowl {

// The time since 1970, for dates. It can jump, so lengths of time come from a Clock.
inline Nanos unix_now() {
  return std::chrono::nanoseconds(std::chrono::system_clock::now().time_since_epoch()).count();
}

inline std::int64_t unix_now_ms() { return unix_now() / kMillisecond; }

}  // namespace frameowl
