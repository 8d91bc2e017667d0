#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "model/run.h"

namespace frameowl::xctrace {

// A row of thread-state.
struct StateRow {
  Interval span;
  ThreadId thread = kNone;
  // Who made it runnable; kNone for an interrupt, and where the row does not say.
  ThreadId waker = kNone;
  std::optional<std::uint16_t> cpu;
  ThreadState state = ThreadState::kUnknown;
  std::uint8_t flags = 0;
};

// From Instruments' word for it, such as "Preempted".
void set_state(std::string_view name, StateRow& row);

// Gives the run's threads their states, and its CPUs their runs. Time between two rows is unknown.
void add_thread_states(std::vector<StateRow> rows, Run& run);

}  // namespace frameowl::xctrace
