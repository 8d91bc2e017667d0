#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/clock.h"
#include "model/raw_value.h"
#include "sim/app/scenario.h"

namespace frameowl::sim {

struct ScriptedMessage {
  // From the start of sampling.
  Nanos at = 0;
  RawValue message;
};

struct IphoneSettings {
  // One phone for each iOS version.
  std::vector<std::string> versions{"26.0"};
  Scenario scenario;
  // 0 takes any free one.
  std::uint16_t port = 0;
  // If given, all that the graphics channel sends.
  std::optional<std::vector<ScriptedMessage>> graphics;
  Clock clock = steady_now;
};

// What a scenario's `state` can be, besides "ready".
std::vector<std::string> iphone_states();

// Reads JSON lines of {"at": seconds, "message": anything}. NaN and Infinity may stand for numbers.
std::vector<ScriptedMessage> parse_graphics_script(std::string_view text, const std::string& origin);

}  // namespace frameowl::sim
