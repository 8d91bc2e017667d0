#pragma once

#include <string>
#include <vector>

#include "analysis/result/cause.h"

namespace frameowl {

struct Problem {
  // Stable, such as "kernel-buffer-overrun".
  std::string kind;
  // What happened, and what to change.
  std::string message;
  // False for a note.
  bool makes_partial = false;
};

struct Health {
  bool complete = true;
  // Those that make the result partial come first.
  std::vector<Problem> problems;
  // Causes that the trace lacks the sources to find.
  std::vector<Cause> unchecked_causes;
};

}  // namespace frameowl
