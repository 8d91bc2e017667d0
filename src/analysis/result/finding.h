#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "analysis/result/cause.h"
#include "base/units.h"
#include "model/thread.h"

namespace frameowl {

// Something about the whole trace, as opposed to one frame.
struct Finding {
  enum class Owner { kApp, kPlatform };

  // Stable, such as "slow-dequeue".
  std::string id;
  // What was measured, with its numbers.
  std::string observation;
  // What could explain it.
  std::vector<std::string> candidates;
  std::string next_check;
  std::string cannot_conclude;
  std::string remedy;
  // Whose the remedy is.
  Owner owner = Owner::kApp;
  // kNone for the device.
  ProcessId process = kNone;
  // The worst instance.
  std::optional<Interval> evidence;
  // The observation's numbers by name, with the unit in the name, such as "p99_ms".
  std::map<std::string, double> values;

  // Call stacks that it is about, heaviest first.
  struct Stack {
    // Outermost first.
    std::vector<std::string> functions;
    double weight = 0;
  };
  std::vector<Stack> stacks;
  // The unit of their weight: "samples" or "bytes".
  std::string stack_unit;
};

}  // namespace frameowl
