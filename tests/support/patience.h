#pragma once

#include <functional>

#include "base/error.h"
#include "base/units.h"

namespace frameowl::test {

// For a test that waits for a timeout, and whose healthy steps must beat the same timeout. `attempt` gets
// longer ones until it returns true, so that a slow computer only takes longer.
inline bool with_enough_wait_limit(const std::function<bool(Nanos timeout)>& attempt) {
  constexpr Nanos kLongest = 64 * kSecond;
  for (Nanos timeout = kSecond; timeout < kLongest; timeout *= 4) {
    try {
      if (attempt(timeout)) return true;
    } catch (const Error&) {
      continue;
    }
  }
  return attempt(kLongest);
}

}  // namespace frameowl::test
