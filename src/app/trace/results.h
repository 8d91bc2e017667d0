#pragma once

#include <optional>
#include <string>
#include <vector>

#include "analysis/result/health.h"
#include "analysis/result/incident.h"
#include "base/units.h"
#include "capture_config/estimate.h"

// What a probe and a flight recorder find.
namespace frameowl::tracing {

struct Probe {
  struct Daemon {
    std::string name;
    // In percent of one core.
    Measured cpu;
  };

  bool simulated = false;
  Nanos duration = 0;
  // What the config asked for and the phone could not set up.
  std::vector<Message> setup_errors;
  // Events that only some kernels have, and this one does not.
  std::vector<std::string> absent_events;
  // Data that was lost even in this short run.
  std::vector<Problem> losses;
  std::vector<Daemon> daemons;
  Measured cpu;
  Measured mib_per_s;
  // Of the config as it was written, at the measured rates.
  std::optional<config::Estimate> estimate;
};

// What a trigger saved.
struct FlightTrace {
  // From 1.
  int number = 0;
  AttachedTrace found;
  bool simulated = false;
  std::size_t size = 0;
  Health health;
  // Where the caller saved it, if in a file of its own.
  std::string path;
};

struct FlightSummary {
  std::vector<FlightTrace> traces;
  // Triggers that came while the ring was not running, or that were too mild once a cap was reached.
  int missed = 0;
  // Why it gave up, if it did.
  std::optional<Message> failure;
};

}  // namespace frameowl::tracing
