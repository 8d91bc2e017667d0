#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/message.h"
#include "base/units.h"
#include "model/thread.h"

namespace frameowl {

// Something about the whole run, as opposed to one frame. The catalog's table "findings" has its words.
struct Finding {
  enum class Owner { kApp, kPlatform };

  // Stable, such as "slow-dequeue".
  std::string id;
  Message title;
  // What was measured, with its numbers.
  Message observation;
  // What could explain it.
  std::vector<Message> candidates;
  Message next_check;
  Message cannot_conclude;
  Message remedy;
  // Whose the remedy is.
  Owner owner = Owner::kApp;
  // It says where an app's time or memory went, and so leads that app's summary.
  bool stands_out = false;
  // What it is about, such as a section, in a form that is the same in two runs. May be empty.
  std::string subject;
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
