#pragma once

#include <memory>
#include <string>
#include <vector>

#include "base/error.h"
#include "model/live/recording.h"
#include "model/raw_event.h"

namespace frameowl::metrics {

// A platform's engine and the projector behind it. The same plan and calls always give the same ticks.
class Deriver {
 public:
  virtual ~Deriver() = default;

  virtual void feed(const RawEvent& event) = 0;
  // `time` counts from Plan::start. It follows each event that was fed, and is the next multiple of
  // kTickPeriod.
  virtual Tick publish(Nanos time) = 0;
  // After the last event and before close(): RecordingInfo::frames_known_until.
  virtual Nanos frames_known_until() = 0;
  // Once, after the last event, with the next tick's time: only what would else be lost, such as frames.
  virtual Tick close(Nanos time) = 0;
};

// The platform's live metrics that match any of the globs, or its default ones for no glob, at today's
// versions. The glob "default" stands for those. Throws for a glob that matches nothing. With `causes`, the
// default ones include what its trace gives.
Plan make_plan(const std::string& platform, const std::string& app_id, const std::vector<std::string>& globs,
               bool causes = false);

// Throws for a version that this program does not know.
std::unique_ptr<Deriver> make_deriver(const Plan& plan);

// For an engine to throw at an event that names a version which it lacks.
Error unknown_to_this_program(const Message& what, std::string_view name);

}  // namespace frameowl::metrics
