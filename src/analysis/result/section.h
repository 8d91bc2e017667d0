#pragma once

#include <optional>
#include <string>
#include <vector>

#include "analysis/result/frame.h"

namespace frameowl {

// An app's finished slices of one name, on all its threads. A call inside another of that name is no call of
// its own.
struct Section {
  // With its numbers folded, as in "dispatch#N", so that it is the same in two runs.
  std::string name;
  // The threads that spent most in it, named as in ThreadUse, and how many threads called it.
  std::string thread;
  std::size_t threads = 0;
  // The app wrote it, and not Android or a well-known library.
  bool is_own = false;
  // The length of each call, thread by thread in the order of time. Never empty.
  std::vector<Nanos> calls;
  Nanos total = 0;
  // Without the slices inside it.
  Nanos self = 0;
  Nanos on_main_thread = 0;
  Nanos p50 = 0;
  Nanos p95 = 0;
  Work longest;
  // Of the calls that scheduling data covers; missing if it covers none.
  std::optional<StateTimes> states;
};

}  // namespace frameowl
