#pragma once

#include <chrono>
#include <functional>

#include "base/units.h"

namespace frameowl {

// Tells the time, which never goes back. Tests pass one that runs faster, or that they move by hand.
using Clock = std::function<Nanos()>;

inline Nanos steady_now() {
  return std::chrono::nanoseconds(std::chrono::steady_clock::now().time_since_epoch()).count();
}

}  // namespace frameowl
