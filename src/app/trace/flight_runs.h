#pragma once

#include "app/record/recorder.h"
#include "app/record/test_command.h"
#include "app/trace/flight.h"

// The two ways to run a flight recorder.
namespace frameowl::tracing {

// Beside a recording:
//
//   FlightPlan plan(Target::reach(platform, id, app), {.trigger_on = 100 * kMillisecond});
//   Ring ring(plan);
//   recorder::Recorder recorder(platform, id, options);
//   FlightRecorder flight(std::move(ring), recorder.plan().start, attaching_to(recorder));
//   recorder.run({.tick = [&](const Tick& tick) { flight.watch(tick); }}, [&] { flight.finish(); });
//
// Each trace becomes an attachment at its moment. That, and whatever else there is to tell, is also a marker.
FlightListener attaching_to(recorder::Recorder& recorder);

struct SoloFlight {
  // Without it, until `stop`, or a cap that the flight recorder stops at.
  std::optional<Nanos> duration;
  std::shared_ptr<Cancellation> stop = std::make_shared<Cancellation>();
  // If given, it runs beside the flight recorder, which ends with it.
  recorder::TestCommand* command = nullptr;
  // Is asked several times a second whether the user wants a trace now.
  std::function<bool()> key_pressed = [] { return false; };
};

// On its own. The app's frames are read, and not kept, only if one can be a trigger.
FlightSummary fly_alone(const phones::Platform& platform, const FlightPlan& plan, const SoloFlight& solo,
                        const FlightListener& listener);

}  // namespace frameowl::tracing
