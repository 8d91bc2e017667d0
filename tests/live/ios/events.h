#pragma once

#include <map>
#include <string>

#include "model/live/ios_events.h"
#include "model/raw_event.h"

namespace frameowl::metrics {

// Makes the events of a phone whose tick is a nanosecond, and whose clock agrees with the host's.
class Events {
 public:
  static constexpr int kPid = 7;

  // On a channel of the source's own, with the next sequence number.
  RawEvent make(Nanos arrival, std::string_view source, RawValue value, std::string_view selector = "") {
    Channel& channel =
        channels_.try_emplace(std::string(source), Channel{static_cast<int>(channels_.size()) + 1})
            .first->second;
    return {std::string(source), channel.code, std::string(selector),
            ++channel.sequence,  arrival,      std::move(value)};
  }
  RawEvent host(Nanos arrival, std::string_view selector, RawValue value) {
    return make(arrival, ios_events::kHost, std::move(value), selector);
  }
  RawEvent connected(Nanos arrival, int reconnects = 0) {
    return host(arrival, ios_events::kConnected,
                RawValue::dictionary({{"connection", "wifi"}, {"reconnects", reconnects}}));
  }
  RawEvent clock(Nanos now) {
    return make(now, ios_events::kDeviceInfo,
                RawValue::dictionary({{"sent", now}, {"reply", RawValue::array({now, 1, 1})}}),
                "machTimeInfo");
  }
  RawEvent target(Nanos arrival, ios_events::AppState state, int epoch) {
    return host(
        arrival, ios_events::kTarget,
        RawValue::dictionary(
            {{"pid", kPid}, {"generation", 1}, {"epoch", epoch}, {"state", static_cast<int>(state)}}));
  }
  // `changed` replaces the usual entry of that key.
  RawEvent binding(Nanos arrival, std::pair<RawValue, RawValue> changed = {"epoch", 1}) {
    return make(arrival, ios_events::kGraphics,
                RawValue::dictionary({std::move(changed),
                                      {"scope", "foreground-device"},
                                      {"pid", kPid},
                                      {"generation", 1},
                                      {"epoch", 1},
                                      {"reconnects", 0},
                                      {"formula", "device-gpu-gauge.v2"},
                                      {"policy", "device-gpu-source-once.v1"}}),
                ios_events::kBinding);
  }
  // The app is in front.
  std::vector<RawEvent> opening() {
    return {connected(0), clock(0), target(0, ios_events::AppState::kForeground, 1)};
  }

 private:
  struct Channel {
    std::int32_t code = 0;
    std::uint64_t sequence = 0;
  };

  std::map<std::string, Channel> channels_;
};

}  // namespace frameowl::metrics
