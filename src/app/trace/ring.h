#pragma once

#include <memory>

#include "app/trace/target.h"
#include "app/trace/trace_config.h"
#include "base/clock.h"
#include "devices/android/tracing/session.h"

namespace frameowl::tracing {

struct FlightOptions {
  ConfigChoice config;
  // A frame at least this long is a trigger.
  std::optional<Nanos> trigger_on;
  int max_traces = 10;
  std::uint64_t max_bytes = std::uint64_t{1} << 30;
  // Else a trace then takes the place of milder ones.
  bool stops_at_cap = false;
  // The recording's clock.
  Clock clock = steady_now;
};

// All that can be checked before anything starts. Throws if there can be no flight recorder.
struct FlightPlan {
  FlightPlan(Target reached, FlightOptions given, const Tell& warn = [](const Message&) {});

  Target target;
  FlightOptions options;
  std::string own_trigger;
  ReadyConfig config;
};

// A flight recorder's recording on the phone. Make it before the recording that it serves, whose first frames
// it then holds.
class Ring {
 public:
  // Throws if perfetto fails. A lost link only leaves it stopped.
  explicit Ring(FlightPlan plan, Tell warn = [](const Message&) {});

  const FlightPlan& plan() const { return plan_; }
  bool has_session() const { return session_ != nullptr; }
  devices::android::TraceSession& session() { return *session_; }
  devices::android::Workspace& workspace() { return *workspace_; }
  void warn(const Message& words) const { warn_(words); }
  // When its session began, on the plan's clock.
  Nanos since() const { return since_; }

  // With an empty ring.
  void start();
  // After a lost link. The next start() cleans up.
  void drop();

 private:
  FlightPlan plan_;
  Tell warn_;
  std::unique_ptr<devices::android::Workspace> workspace_;
  std::string workspace_name_;
  std::unique_ptr<devices::android::TraceSession> session_;
  Nanos since_ = 0;
};

}  // namespace frameowl::tracing
