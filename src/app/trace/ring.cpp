#include "app/trace/ring.h"

#include <fmt/core.h>

#include <random>

#include "app/trace/one_trace.h"

namespace frameowl::tracing {

FlightPlan::FlightPlan(Target reached, FlightOptions given, const Tell& warn)
    : target(std::move(reached)),
      options(std::move(given)),
      own_trigger(fmt::format("frameowl_{:08x}", std::random_device()())),
      config(config_for_flight(options.config, target.app, target.android, own_trigger)) {
  warn_before_start(target, config, warn);
}

Ring::Ring(FlightPlan plan, Tell warn) : plan_(std::move(plan)), warn_(std::move(warn)) {
  try {
    start();
  } catch (const LinkError& error) {
    if (error.is(devices::android::kPerfettoFailed)) throw;
    drop();
  }
}

void Ring::start() {
  session_.reset();
  if (!workspace_) {
    workspace_ = std::make_unique<devices::android::Workspace>(plan_.target.phone, plan_.target.facts.sdk,
                                                               workspace_name_);
    workspace_name_ = workspace_->name();
    warn_of_leftovers(*workspace_, warn_);
  }
  session_ = std::make_unique<devices::android::TraceSession>(*workspace_, plan_.config.text);
  since_ = plan_.options.clock();
}

void Ring::drop() {
  session_.reset();
  workspace_.reset();
}

}  // namespace frameowl::tracing
