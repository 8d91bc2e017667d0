#pragma once

#include "model/assembly/event_log.h"
#include "model/assembly/thread_table.h"

namespace frameowl {

struct SchedulingRules {
  // Earlier events only tell which thread is on a CPU.
  Nanos complete_from = 0;
  // SchedEvent::kWaking, or kWakeup in a trace that has only those.
  SchedEvent::Kind wake_kind = SchedEvent::kWaking;
};

// Fills each CPU's runs and each thread's states. The events hold slots where they had tids.
void assemble_scheduling(EventLog<SchedEvent>& events, SchedulingRules rules, const ThreadTable& table,
                         Run& trace);

}  // namespace frameowl
