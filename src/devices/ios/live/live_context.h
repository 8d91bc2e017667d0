#pragma once

#include <optional>

#include "devices/ios/live/app_follower.h"
#include "devices/ios/live/live_source.h"
#include "devices/ios/trace/trace_queue.h"

namespace frameowl::devices::ios {

// What outlasts a connection.
struct LiveContext {
  LiveSetup setup;
  LiveSink sink;
  std::optional<AppFollower> follower;
  std::int64_t reconnects = 0;
  // When the recording began, on the host's clock.
  std::optional<Nanos> origin;
  std::uint64_t host_sequence = 0;
  kdebug::Timebase timebase;
  // Null without --causes.
  std::shared_ptr<TraceQueue> causes;

  Nanos now() const { return setup.live.clock(); }
  RawEvent host_event(std::string_view selector, RawValue value) {
    return {
        std::string(ios_events::kHost), 0, std::string(selector), ++host_sequence, now(), std::move(value)};
  }
  // For whom the graphics channel samples now.
  RawValue binding() const {
    RawValue value = RawValue::dictionary({{"scope", "foreground-device"},
                                           {"pid", follower->pid()},
                                           {"generation", follower->generation()},
                                           {"epoch", follower->epoch()},
                                           {"reconnects", reconnects}});
    if (setup.needs.gauge_formula.empty()) return value;
    value.add("formula", setup.needs.gauge_formula);
    value.add("policy", setup.needs.gauge_policy);
    return value;
  }
};

}  // namespace frameowl::devices::ios
