#pragma once

#include <functional>

#include "os/deadline.h"

namespace frameowl::test {

// Waits for what another thread or process is about to bring about.
inline bool soon(const std::function<bool()>& condition) {
  for (const Deadline deadline(60 * kSecond, {}); !deadline.passed();) {
    if (condition()) return true;
    Deadline(10 * kMillisecond, {}).sleep();
  }
  return false;
}

}  // namespace frameowl::test
