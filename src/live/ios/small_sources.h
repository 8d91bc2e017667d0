#pragma once

#include <set>
#include <vector>

#include "live/ios/context.h"

namespace frameowl::metrics::ios {

// The small sources: Xcode's energy and network gauges, the app's connections and the battery.
class SmallSources {
 public:
  explicit SmallSources(Context& context);

  void feed_energy(const RawEvent& event);
  void feed_network(const RawEvent& event);
  void feed_connections(const RawEvent& event);
  void feed_battery(const RawEvent& event);

 private:
  struct Keyed {
    std::string_view key;
    Slot* slot = nullptr;
  };

  Slot& slot(std::string_view metric) { return context_.projector.slot(metric); }
  const RawValue& app_reading(const RawEvent& event) const;
  Measured power(const RawValue& battery, Measured milliamps) const;

  Context& context_;
  std::vector<Keyed> energy_;
  std::vector<Keyed> network_;
  // The serial numbers of the TCP connections of `connections_of_`, a generation.
  std::set<std::int64_t> connections_;
  std::int64_t connections_of_ = 0;
};

}  // namespace frameowl::metrics::ios
