#pragma once

#include <string>
#include <vector>

#include "app/trace/flight.h"
#include "cli/command.h"

namespace frameowl::cli {

// What `trace` and `record` take to choose a Perfetto config, and for a flight recorder.
struct FlightArguments {
  std::string preset;
  std::string config;
  bool flight = false;
  std::string trigger_on;
  int max_traces = tracing::FlightOptions().max_traces;
  double max_mb = static_cast<double>(tracing::FlightOptions().max_bytes >> 20);

  std::vector<Argument> list();
  bool wanted() const { return flight || !trigger_on.empty(); }
  // Reads the config's file. Throws for bad arguments.
  tracing::FlightOptions options() const;
};

// Writes to standard error.
void tell_warning(const Message& text);
void announce_triggers(const tracing::FlightPlan& plan, bool with_keys);

}  // namespace frameowl::cli
