#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "base/clock.h"
#include "sim/app/scenario.h"

namespace frameowl::sim::android {

struct Settings {
  // From "8" to "16"; "8.1" and "12L" too.
  std::string os = "16";
  Scenario scenario;
  // 0 takes any free one.
  std::uint16_t port = 0;
  Clock clock = steady_now;
};

// What a scenario's `state` can be, besides "ready".
std::vector<std::string> android_states();

}  // namespace frameowl::sim::android
